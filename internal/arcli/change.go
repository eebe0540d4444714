package arcli

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/c5xsim/c5xsim/internal/outfile"
	"github.com/c5xsim/c5xsim/toolchain/archive"
)

func (j *job) read(name string) (archive.Member, error) {
	found, err := j.files.Find(name)
	if err != nil {
		return archive.Member{}, err
	}
	data, err := j.files.ReadFile(found)
	if err != nil {
		return archive.Member{}, err
	}
	info, err := os.Stat(found)
	if err != nil {
		return archive.Member{}, err
	}
	return archive.NewMember(baseName(found), info.ModTime().Unix(), data)
}

func (j *job) append(m archive.Member) {
	j.library.Members = append(j.library.Members, m)
	j.index(len(j.library.Members) - 1)
	j.tell("added", m.Name)
}

func (j *job) put(place int, m archive.Member) {
	m.Name = j.library.Members[place].Name
	j.library.Members[place] = m
	j.tell("replaced", m.Name)
}

func (j *job) add() error {
	for _, name := range j.names {
		m, err := j.read(j.withExtension(name))
		if err != nil {
			return err
		}
		if _, found := j.find(m.Name); found {
			j.warnf("it now has more than one member called %s; command r replaces", m.Name)
		}
		j.append(m)
	}
	return j.save()
}

func (j *job) replace() error {
	if len(j.names) == 0 {
		return j.refresh()
	}
	// Two files of this command may share a name, from different folders. The second must not replace the first.
	sourceOf := map[int]string{}
	for _, name := range j.names {
		name = j.withExtension(name)
		m, err := j.read(name)
		if err != nil {
			return err
		}
		place, found := j.find(m.Name)
		if earlier := sourceOf[place]; found && earlier != "" && earlier != name {
			return j.errorf("%s and %s would both be member %s; command a keeps both", earlier, name, m.Name)
		}
		if found {
			j.put(place, m)
		} else {
			place = len(j.library.Members)
			j.append(m)
		}
		sourceOf[place] = name
	}
	return j.save()
}

// refresh replaces each member by the file of its name in the current folder.
func (j *job) refresh() error {
	seen := map[string]bool{}
	for place := range j.library.Members {
		name := baseName(j.library.Members[place].Name)
		if seen[strings.ToLower(name)] {
			j.warnf("the second member called %s is kept as it is", name)
			continue
		}
		seen[strings.ToLower(name)] = true
		switch m, err := j.read(name); {
		case errors.Is(err, fs.ErrNotExist):
			j.warnf("there is no file %s, so that member is kept as it is", name)
		case err != nil:
			return err
		default:
			j.put(place, m)
		}
	}
	return j.save()
}

func (j *job) delete() error {
	places, err := j.selected()
	if err != nil {
		return err
	}
	doomed := map[int]bool{}
	for _, place := range places {
		doomed[place] = true
	}
	var kept []archive.Member
	for place, m := range j.library.Members {
		if doomed[place] {
			j.tell("deleted", m.Name)
		} else {
			kept = append(kept, m)
		}
	}
	j.library.Members = kept
	return j.save()
}

func (j *job) save() error {
	data, err := j.library.Bytes()
	if err != nil {
		return j.errorf("%v", err)
	}
	return outfile.Write(j.path, data, j.files.Inputs()...)
}
