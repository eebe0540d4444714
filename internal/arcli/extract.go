package arcli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/c5xsim/c5xsim/internal/outfile"
	"github.com/c5xsim/c5xsim/internal/plain"
)

// extract writes members into the current folder and nowhere else, whatever their names say.
func (j *job) extract() error {
	places, err := j.selected()
	if err != nil {
		return err
	}
	var outputs []outfile.Output
	from := map[string]int{}
	for _, place := range places {
		m := &j.library.Members[place]
		name := baseName(m.Name)
		name = name[strings.LastIndexByte(name, ':')+1:]
		if name == "." || !filepath.IsLocal(name) || plain.Text(strings.ToValidUTF8(name, "")) != strings.ToValidUTF8(name, "") {
			return j.errorf("member %s has a name that no file here can have; name the members to extract", m.Name)
		}
		if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
			return j.errorf("member %s is not extracted over a link, folder or device", m.Name)
		}
		if earlier, taken := from[name]; taken {
			if earlier != place {
				j.warnf("only the first member called %s is extracted; delete that one to reach the next", name)
			}
			continue
		}
		if name != m.Name {
			j.warnf("member %s is extracted as %s", m.Name, name)
		}
		from[name] = place
		outputs = append(outputs, outfile.Output{Path: "./" + name, Data: m.Data}) // a lone "-" is standard output
		j.tell("extracted", name)
	}
	return outfile.WriteAll(outputs, j.path)
}
