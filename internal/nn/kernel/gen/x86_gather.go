package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive // so that the code reads as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

// gatherMax keeps the maxima of 32 columns, and the messages that gave them, in registers for a whole group. Loads
// bound its speed, so it has no AVX-512 form.
func gatherMax() {
	const (
		vectors     = 4
		greaterThan = 0x1e // the predicate of VCMPPS that is false for NaN
	)
	begin("gatherMaxAVX2")
	p := Dereference(Param("p"))
	g := p.Field("Gathering")
	dst, winners := Load(p.Field("dst").Base(), GP64()), Load(p.Field("winners").Base(), GP64())
	x, offsets := Load(g.Field("X").Base(), GP64()), Load(g.Field("Offsets").Base(), GP64())
	senders, ends := Load(g.Field("Senders").Base(), GP64()), Load(g.Field("Ends").Base(), GP64())
	groups, stride := Load(g.Field("Ends").Len(), GP64()), Load(g.Field("Cols"), GP64())
	SHLQ(U8(2), stride)

	next := avx2.vectors()
	var best, winner [vectors]reg.Register
	for v := range vectors {
		best[v], winner[v] = next(), next()
	}
	index, minusOne, message, wins := next(), next(), next(), next()
	i, sender := GP64(), GP64()
	XORQ(i, i)
	VPXOR(index, index, index)
	VPCMPEQD(minusOne, minusOne, minusOne)

	// take computes message i, a vector at a time, and moves on to the next.
	take := func(use func(v int, at Mem)) {
		MOVQ(Mem{Base: senders, Index: i, Scale: 8}, sender)
		IMULQ(stride, sender)
		for v := range vectors {
			VMOVUPS(Mem{Base: x, Index: sender, Scale: 1, Disp: v * avx2.bytes()}, message)
			use(v, Mem{Base: offsets, Disp: v * avx2.bytes()})
		}
		ADDQ(stride, offsets)
		VPSUBD(minusOne, index, index)
		INCQ(i)
	}
	Label("group")
	take(func(v int, offset Mem) {
		VADDPS(offset, message, best[v])
		VMOVDQA(index, winner[v])
	})
	JMP(LabelRef("test"))
	Label("message")
	take(func(v int, offset Mem) {
		VADDPS(offset, message, message)
		VCMPPS(U8(greaterThan), best[v], message, wins)
		VMAXPS(best[v], message, best[v])
		VBLENDVPS(wins, index, winner[v], winner[v])
	})
	Label("test")
	CMPQ(i, Mem{Base: ends})
	JL(LabelRef("message"))
	for v := range vectors {
		VMOVUPS(best[v], Mem{Base: dst, Disp: v * avx2.bytes()})
		VMOVDQU(winner[v], Mem{Base: winners, Disp: v * avx2.bytes()})
	}
	ADDQ(stride, dst)
	ADDQ(stride, winners)
	ADDQ(U8(8), ends)
	DECQ(groups)
	JNZ(LabelRef("group"))
	end()
}
