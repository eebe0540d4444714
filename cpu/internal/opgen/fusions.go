package main

import (
	"fmt"
	"slices"
	"strings"
)

type fusion struct {
	Kind  string
	Parts []atom
}

// Leaves reports whether the fusion ends its run.
func (f fusion) Leaves() bool { return f.Parts[len(f.Parts)-1].name == "leave" }

// sequences is the alternatives that a word of fusions.txt stands for.
type sequences [][]atom

func (s sequences) followedBy(next sequences) (joined sequences) {
	for _, first := range s {
		for _, second := range next {
			joined = append(joined, slices.Concat(first, second))
		}
	}
	return joined
}

func (p *plan) addFusions() error {
	named := map[string]sequences{}
	for _, a := range p.Atoms {
		named[a.name] = sequences{{a}}
	}
	for line := range strings.Lines(fusionList) {
		line, _, _ = strings.Cut(line, "#")
		name, pattern, defines := strings.Cut(line, "=")
		if !defines {
			pattern = line
		}
		all, err := expand(pattern, named)
		switch {
		case err != nil:
			return err
		case defines:
			named[strings.TrimSpace(name)] = all
		default:
			p.fuse(all)
		}
	}
	return nil
}

func expand(pattern string, named map[string]sequences) (all sequences, err error) {
	for alternative := range strings.SplitSeq(pattern, "|") {
		some := sequences{nil}
		for name := range strings.FieldsSeq(alternative) {
			if named[name] == nil {
				return nil, fmt.Errorf("fusions.txt: there is no op or group %s", name)
			}
			some = some.followedBy(named[name])
		}
		all = append(all, some...)
	}
	return all, nil
}

func (p *plan) fuse(all sequences) {
	for _, parts := range all {
		f := fusion{Kind: "fused", Parts: parts}
		for _, part := range parts {
			f.Kind += "_" + strings.TrimPrefix(part.Kind, "kind")
		}
		if len(parts) > 1 && !slices.ContainsFunc(p.Fusions, func(other fusion) bool { return other.Kind == f.Kind }) {
			p.Fusions, p.Longest = append(p.Fusions, f), max(p.Longest, len(parts))
		}
	}
}

// FusionsFrom returns the fusions that begin with an op.
func (p *plan) FusionsFrom(first atom) []fusion {
	return slices.DeleteFunc(slices.Clone(p.Fusions), func(f fusion) bool { return f.Parts[0] != first })
}

// Cases returns the kinds of one parity, with each single op as a fusion of one.
func (p *plan) Cases(parity int) (cases []fusion) {
	var all []fusion
	for _, a := range p.Atoms {
		all = append(all, fusion{a.Kind, []atom{a}})
	}
	for i, f := range append(all, p.Fusions...) {
		if i%2 == parity {
			cases = append(cases, f)
		}
	}
	return cases
}
