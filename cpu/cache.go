package cpu

// cache holds the decoded runs.
type cache struct {
	pages [1 << 8]*[1 << 8]spot // by PC
	sites map[Context]*site
	runs  []*run
	arena []op // the part of the newest block of ops that no run has yet
	size  int  // sites and ops
	epoch int  // counts flushes

	// misses counts guards that failed with no room for another variant. Enough of them mean
	// that the program has moved on to other work.
	misses, patience int

	fences
}

// spot is what is known of one program address.
type spot struct {
	last   *site
	heat   uint8
	traced bool // a run holds the instruction
}

// site is one Context that the program has been in.
type site struct {
	Context
	point *point // where a run goes on from here, if one does
	tries backoff
}

// backoff spaces out attempts to record what could not be recorded before.
type backoff uint32

func (b *backoff) due() bool {
	*b++
	return *b&(*b-1) == 0
}

const (
	hotVisits     = 8
	mostCached    = 1 << 18
	leastPatience = 1 << 10
)

func (k *cache) spot(address uint16) *spot {
	page := &k.pages[address>>8]
	if *page == nil {
		*page = new([1 << 8]spot)
	}
	return &(*page)[uint8(address)]
}

// isHot counts a visit to an address and reports whether it is worth a run.
func (k *cache) isHot(address uint16) bool {
	spot := k.spot(address)
	if spot.heat < hotVisits {
		spot.heat++
	}
	return spot.heat == hotVisits || spot.traced
}

func (k *cache) siteOf(context *Context) *site {
	spot := k.spot(context.PC)
	if spot.last == nil || spot.last.Context != *context {
		spot.last = k.sites[*context]
	}
	if spot.last == nil {
		if k.sites == nil {
			k.sites = map[Context]*site{}
		}
		spot.last = &site{Context: *context}
		k.sites[*context] = spot.last
		k.size++
	}
	return spot.last
}

// flush drops every run.
func (c *CPU) flush() {
	c.harvest()
	c.recorder.refuse()
	k := &c.cache
	k.clearFences()
	*k = cache{epoch: k.epoch + 1, patience: k.patience, fences: k.fences}
}

func (c *CPU) noteMiss() {
	k := &c.cache
	if k.misses++; k.misses > leastPatience+k.patience {
		k.patience = 4 * k.misses
		c.flush()
	}
}
