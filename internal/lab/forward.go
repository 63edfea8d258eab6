package lab

// Suits is the former name of [Network.AppliesTo].
//
//go:fix inline
func (n Network) Suits(t Task) bool { return n.AppliesTo(t) }
