package main

import "runtime"

// heapFloorBytes is how much garbage may build up however little is in use.
const heapFloorBytes = 48 << 20

// raiseHeapFloor spares a short job the dozens of collections that parsing rules
// sets off in a small heap. The collector counts the block as live, but nothing
// touches its pages. Unlike a higher GOGC, this costs a large heap no more than a small one.
func raiseHeapFloor() (lower func()) {
	block := make([]byte, heapFloorBytes)
	return func() { runtime.KeepAlive(block) }
}
