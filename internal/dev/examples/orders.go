package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/generate"
)

// writeOrders writes two tables of a shop's orders. The one for align fit gives the price of each order's
// most expensive item as its answer, and the one for align predict has no answers.
func writeOrders(dir string) error {
	const known, unknown = 300, 3
	items := []string{"tea", "jam", "rice", "soap"}
	answered, unanswered := []byte("order,item,price,dearest\n"), []byte("order,item,price\n")
	for order := 1; order <= known+unknown; order++ {
		rng := generate.Rand(1, order)
		prices := make([]int, 1+rng.IntN(4))
		for i := range prices {
			prices[i] = 1 + rng.IntN(20)
		}
		for _, price := range prices {
			row := fmt.Sprintf("%d,%s,%d", order, items[rng.IntN(len(items))], price)
			if order <= known {
				answered = fmt.Appendf(answered, "%s,%d\n", row, slices.Max(prices))
			} else {
				unanswered = fmt.Appendln(unanswered, row)
			}
		}
	}
	return cmp.Or(
		disk.Write(filepath.Join(dir, "orders.csv"), answered),
		disk.Write(filepath.Join(dir, "new-orders.csv"), unanswered))
}
