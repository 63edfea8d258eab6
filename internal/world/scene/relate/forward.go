package relate

// Object is the former name of [Features].
//
//go:fix inline
type Object = Features
