package main

// These kernels move numbers between lanes.

func (n *neon) dot() {
	n.reduce("dot", names("x", "y"), func() {
		n.printf("VLD1 (R0), %s", list(4, 4))
		n.printf("VLD1 (R1), %s", list(8, 4))
		for i := range v(4) {
			n.emit("fmla", i, 4+i, 8+i)
		}
	})
}

func (n *neon) sum() {
	n.reduce("sum", names("x"), func() {
		n.printf("VLD1 (R0), %s", list(4, 4))
		for i := range v(4) {
			n.emit("fadd", i, i, 4+i)
		}
	})
}

// reduce writes a function that gathers terms in the first four registers, then
// returns the sum of their lanes. It folds them in halves, as AVX2 does its 16.
func (n *neon) reduce(name string, slices []string, gather func()) {
	result := len(slices) * sliceSize
	n.function(name, result+floatSize)
	for i := range v(4) {
		n.emit("eor", i, i, i)
	}
	n.loop(16, slices, gather)
	n.emit("fadd", 0, 0, 2)
	n.emit("fadd", 1, 1, 3)
	n.emit("fadd", 0, 0, 1)
	for _, lanes := range []int{2, 1} {
		n.printf("VEXT $%d, V0.B16, V0.B16, V1.B16", lanes*floatSize)
		n.emit("fadd", 0, 0, 1)
	}
	n.printf("FMOVS F0, ret+%d(FP)", result)
	n.printf("RET")
}

// transpose transposes a strip of eight columns, four rows at a time. Read as one
// sequence, their 32 floats are in place after two perfect shuffles.
func (n *neon) transpose() {
	n.function("transpose", 72)
	n.printf("MOVD dst_base+0(FP), R0")
	n.printf("MOVD src_base+24(FP), R1")
	n.printf("MOVD dstStride+48(FP), R2")
	n.printf("MOVD srcStride+56(FP), R3")
	n.printf("MOVD rows+64(FP), R4")
	n.label("loop")
	for i := range v(4) {
		n.printf("VLD1 (R1), %s", list(2*i, 2))
		n.printf("ADD R3<<2, R1")
	}
	for _, from := range []v{0, 8} {
		for i := range v(8) {
			n.printf("VZIP%d V%d.S4, V%d.S4, V%d.S4", 1+i%2, from+4+i/2, from+i/2, from+8+i)
		}
	}
	n.printf("MOVD R0, R5")
	for i := range v(8) {
		n.printf("FMOVQ F%d, (R5)", 16+i)
		n.printf("ADD R2<<2, R5")
	}
	n.printf("ADD $16, R0")
	n.printf("SUBS $4, R4")
	n.printf("BGT loop")
	n.printf("RET")
}
