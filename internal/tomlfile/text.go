package tomlfile

// Text returns the file as clean UTF-8, which parses to the same values at the same lines.
func (d *Document) Text() string { return string(d.text) }
