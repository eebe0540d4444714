package link

import (
	"container/heap"

	"github.com/c5xsim/c5xsim/toolchain/archive"
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// library is an archive of objects, of which only those that define a wanted symbol are linked.
//
// TI's linker sweeps the members again and again until it takes none, which fixes the order of their code. The
// same order comes from a queue of wanted members, without the sweeps that find nothing.
type library struct {
	input   *input
	members []archive.Member
	taken   []bool
	indexed bool

	queue         requests
	sweep, cursor int // how far the search has come
}

// offer is a member that defines a symbol.
type offer struct {
	library *library
	member  int
}

type request struct {
	sweep, member int
	symbol        *symbol
}

// requests is a heap whose top is the member that a sweep meets next.
type requests []request

func (r requests) Len() int      { return len(r) }
func (r requests) Swap(i, j int) { r[i], r[j] = r[j], r[i] }
func (r requests) Less(i, j int) bool {
	return r[i].sweep < r[j].sweep || r[i].sweep == r[j].sweep && r[i].member < r[j].member
}
func (r *requests) Push(x any) { *r = append(*r, x.(request)) }
func (r *requests) Pop() any {
	last := (*r)[len(*r)-1]
	*r = (*r)[:len(*r)-1]
	return last
}

func newLibrary(in *input, data []byte) (*library, error) {
	parsed, err := archive.Parse(data)
	if err != nil {
		return nil, err
	}
	return &library{input: in, members: parsed.Members, taken: make([]bool, len(parsed.Members))}, nil
}

func (o offer) request(s *symbol) {
	r := request{o.library.sweep, o.member, s}
	if o.member < o.library.cursor {
		r.sweep++
	}
	heap.Push(&o.library.queue, r)
}

func (l *linker) index(lib *library) {
	lib.indexed = true
	count := 0
	for i := range lib.members {
		for _, name := range lib.members[i].Symbols {
			count++
			l.offers[name] = append(l.offers[name], offer{lib, i})
			if s := l.symbols[name]; s != nil {
				offer{lib, i}.request(s)
			}
		}
	}
	if count == 0 && len(lib.members) > 0 {
		l.report(diag.Warningf(diag.Pos{File: lib.input.path}, "no member of this library defines a symbol; does it hold sources?"))
	}
}

// search links the members that are wanted now, and reports whether there were any.
func (l *linker) search(lib *library) (took bool) {
	if !lib.indexed {
		l.index(lib)
	}
	for len(lib.queue) > 0 {
		r := heap.Pop(&lib.queue).(request)
		if lib.taken[r.member] || r.symbol.defined() {
			continue
		}
		lib.sweep, lib.cursor, lib.taken[r.member], took = r.sweep, r.member, true, true
		member := &lib.members[r.member]
		o := &object{input: lib.input, member: member.Name}
		var err error
		if o.file, err = coff.Parse(member.Data); err != nil {
			l.report(diag.Errorf(diag.Pos{File: o.name()}, "%v", err))
			continue
		}
		l.addObject(o)
	}
	lib.cursor = 0
	return took
}
