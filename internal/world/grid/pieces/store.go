package pieces

// A store holds the packed memories of a search's graphs, and counts the bytes that are left for each use.
type store struct {
	block   []byte
	queues  int // for memories that wait to be expanded
	reserve int // the part of queues that only boosted nodes may use
	nodes   int // for the nodes themselves; when it is spent, no graph grows
	layers  int
}

// The bytes that a node's jobs, a node and a layer take besides their cells, allowing for spare capacity in slices and
// maps.
const (
	jobsSize  = 2 * maxOpCost * 32
	nodeSize  = 48
	layerSize = 160
)

func newStore(maxBytes int) store {
	eighth := maxBytes / 8
	return store{queues: 3 * eighth, reserve: eighth, nodes: 3 * eighth, layers: 2 * eighth}
}

// keep returns a copy of a packed memory, or nil if there is no room for it.
func (s *store) keep(data []byte, boosted bool) []byte {
	const blockSize = 1 << 18
	if s.queues <= 0 || !boosted && s.queues < s.reserve {
		return nil
	}
	s.queues -= len(data) + jobsSize
	if len(data) > cap(s.block)-len(s.block) {
		s.block = make([]byte, 0, max(blockSize, 4*len(data)))
	}
	s.block = append(s.block, data...)
	return s.block[len(s.block)-len(data):]
}
