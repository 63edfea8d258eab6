package web

import (
	"bytes"
	"slices"
	"sync"
)

// chunkBytes is the unit in which a client's progress is counted, so that one that trickles is as good as stalled.
const chunkBytes = 32 << 10

// A pool is the memory that spools share. When it is full, it drops the spools whose clients have gone longest
// without sending or receiving a chunk. So no client can keep memory from another by being slow.
type pool struct {
	limit int // bytes

	mu   sync.Mutex
	held int // bytes
	// awaited are the spools that wait for their clients, starting with the one that has waited longest.
	awaited []*spool
}

// A spool is a queue of bytes on their way from or to a client. It is safe for concurrent use.
type spool struct {
	pool *pool

	// These are guarded by pool.mu.
	chunks  [][]byte
	held    int // bytes
	dropped bool
}

// makeRoom drops spools other than keep until n more bytes fit, and reports whether they do. The caller holds p.mu.
func (p *pool) makeRoom(n int, keep *spool) bool {
	for p.held+n > p.limit {
		i := slices.IndexFunc(p.awaited, func(s *spool) bool { return s != keep && s.held > 0 })
		if i < 0 {
			return false
		}
		p.awaited[i].drop()
	}
	return true
}

// receive adds a copy of a chunk that has come from the client. It reports false if there is no room for it, or if
// s has been dropped. After the last chunk, s no longer waits for the client, and so is safe from being dropped.
func (s *spool) receive(chunk []byte, last bool) bool {
	s.pool.mu.Lock()
	defer s.pool.mu.Unlock()
	if s.dropped || !s.pool.makeRoom(len(chunk), s) {
		return false
	}
	s.add(chunk)
	s.setAwaited(!last)
	return true
}

// bytes returns all that s holds.
func (s *spool) bytes() []byte {
	s.pool.mu.Lock()
	chunks := s.chunks
	s.pool.mu.Unlock()
	return bytes.Join(chunks, nil)
}

// queue adds a copy of data that is to go to the client, and reports false if s has been dropped. The data has
// already been paid for with a search, so it is kept even if it alone is more than the pool's limit.
func (s *spool) queue(data []byte) bool {
	s.pool.mu.Lock()
	defer s.pool.mu.Unlock()
	if s.dropped {
		return false
	}
	s.pool.makeRoom(len(data), s)
	if s.held == 0 {
		s.setAwaited(true)
	}
	s.add(data)
	return true
}

// next removes and returns the first chunk, or nil if there is none. It reports false if s has been dropped.
func (s *spool) next() (chunk []byte, ok bool) {
	s.pool.mu.Lock()
	defer s.pool.mu.Unlock()
	if len(s.chunks) == 0 {
		return nil, !s.dropped
	}
	chunk, s.chunks[0] = s.chunks[0], nil
	s.chunks = s.chunks[1:]
	s.charge(-len(chunk))
	s.setAwaited(true)
	return chunk, true
}

// close gives the memory of s back to its pool.
func (s *spool) close() {
	s.pool.mu.Lock()
	defer s.pool.mu.Unlock()
	s.drop()
}

// The callers of the methods below hold pool.mu.

func (s *spool) add(data []byte) {
	for chunk := range slices.Chunk(data, chunkBytes) {
		s.chunks = append(s.chunks, bytes.Clone(chunk))
	}
	s.charge(len(data))
}

func (s *spool) drop() {
	s.chunks, s.dropped = nil, true
	s.charge(-s.held)
	s.setAwaited(false)
}

func (s *spool) charge(n int) {
	s.held += n
	s.pool.held += n
}

// setAwaited moves s to the end of the spools that wait for their clients, or takes it out of them.
func (s *spool) setAwaited(awaited bool) {
	s.pool.awaited = slices.DeleteFunc(s.pool.awaited, func(other *spool) bool { return other == s })
	if awaited {
		s.pool.awaited = append(s.pool.awaited, s)
	}
}
