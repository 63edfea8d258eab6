package graph

// An offer is a way to reach a node.
type offer struct {
	priority, tie float64 // the least comes first
	node          int32
	arc           int32 // by which the node would be reached, or none
}

func (a *offer) before(b *offer) bool {
	switch {
	case a.priority != b.priority:
		return a.priority < b.priority
	case a.tie != b.tie:
		return a.tie < b.tie
	}
	return a.node < b.node
}

// A queue is a binary heap of offers. One built on container/heap would allocate for each.
type queue []offer

func (q *queue) push(o offer) {
	*q = append(*q, o)
	heap, i := *q, len(*q)-1
	for ; i > 0 && o.before(&heap[(i-1)/2]); i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = o
}

func (q *queue) pop() offer {
	heap := *q
	first, last := heap[0], heap[len(heap)-1]
	*q = heap[:len(heap)-1]
	i := 0
	for child := 1; child < len(*q); i, child = child, 2*child+1 {
		if child+1 < len(*q) && heap[child+1].before(&heap[child]) {
			child++
		}
		if !heap[child].before(&last) {
			break
		}
		heap[i] = heap[child]
	}
	heap[i] = last
	return first
}
