package loader

import (
	"errors"
	"io/fs"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/hexfile"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/internal/textfile"
	"github.com/c5xsim/c5xsim/toolchain/archive"
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Open reads a linked COFF file or a .dsk file. A nil fsys means the computer's own files.
func Open(fsys fs.FS, name string) (*Image, error) {
	data, err := dosfs.New(fsys).ReadFile(name)
	if err != nil {
		return nil, err
	}
	return Read(name, data)
}

// Read decodes a linked COFF file or a .dsk file, whatever its name. Errors name the file.
func Read(name string, data []byte) (*Image, error) {
	file, err := coff.Parse(data)
	if errors.Is(err, coff.ErrNotCOFF) {
		text, _ := textfile.Decode(data)
		switch format := hexfile.Detect(text); {
		case isDSK(text):
			return readDSK(name, text)
		case archive.Is(data):
			return nil, fileError(name, "%v: it is a library", err)
		case format != hexfile.Binary:
			return nil, fileError(name, "%v: it is a ROM image (%s), which --load takes", err, format)
		}
	}
	if err != nil {
		return nil, fileError(name, "%v", err)
	}
	if err := checkLinked(file); err != nil {
		return nil, fileError(name, "%v", err)
	}
	image, err := FromCOFF(file)
	if err != nil {
		return nil, fileError(name, "%v", err)
	}
	for i := range image.Warnings {
		image.Warnings[i].Pos = diag.Pos{File: name}
	}
	return image, nil
}

// IsProgram reports whether data is a linked COFF file or a .dsk file. A ROM image that merely
// starts like one is not.
func IsProgram(data []byte) bool {
	if file, err := coff.Parse(data); err == nil {
		return file.Optional != nil && len(file.Sections) > 0
	}
	text, _ := textfile.Decode(data)
	return isDSK(text)
}

func checkLinked(file *coff.File) error {
	if file.Executable() {
		return nil
	}
	if file.Optional == nil {
		return errors.New("this is an object file, which has no addresses yet: link it first")
	}
	for i := range file.Symbols {
		if symbol := &file.Symbols[i]; symbol.IsGlobal() && symbol.Section == coff.Undefined {
			return errors.New("the file is only partly linked: " + plain.Text(symbol.Name) + " is undefined")
		}
	}
	return nil
}
