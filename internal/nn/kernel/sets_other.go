package kernel

func accelerated() []set { return nil }
