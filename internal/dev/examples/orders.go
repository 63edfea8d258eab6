package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/generate"
)

// writeOrders writes a shop's orders for align fit, each with the price of its dearest item, and some more without.
func writeOrders(dir string) error {
	const known, unknown = 300, 3
	items := []string{"tea", "jam", "rice", "soap"}
	old, fresh := []byte("order,item,price,dearest\n"), []byte("order,item,price\n")
	for order := 1; order <= known+unknown; order++ {
		rng := generate.Rand(1, order)
		prices := make([]int, 1+rng.IntN(4))
		for i := range prices {
			prices[i] = 1 + rng.IntN(20)
		}
		for _, price := range prices {
			row := fmt.Sprintf("%d,%s,%d", order, items[rng.IntN(len(items))], price)
			if order <= known {
				old = fmt.Appendf(old, "%s,%d\n", row, slices.Max(prices))
			} else {
				fresh = fmt.Appendln(fresh, row)
			}
		}
	}
	return cmp.Or(disk.Write(filepath.Join(dir, "orders.csv"), old), disk.Write(filepath.Join(dir, "new-orders.csv"), fresh))
}
