package docs

import (
	"io/fs"
	"path"
	"regexp"
	"testing"

	"github.com/c5xsim/c5xsim/internal/checkout"
)

func TestLinksLeadToFiles(t *testing.T) {
	link, project := regexp.MustCompile(`\]\(([\w./-]+)(#[\w-]+)?\)`), checkout.Files(t, "..")
	for name, page := range project {
		if path.Ext(name) != ".md" {
			continue
		}
		for _, found := range link.FindAllSubmatch(page.Data, -1) {
			if _, err := fs.Stat(project, path.Join(path.Dir(name), string(found[1]))); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}
