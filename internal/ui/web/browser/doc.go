// Package browser tests the studio in Chromium. It is a module of its own
// because chromedp takes longer to compile than all the other tests take to run.
//
// With -shots DIR, the tests save screenshots there.
package browser
