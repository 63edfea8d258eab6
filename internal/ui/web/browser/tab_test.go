package browser

import (
	"cmp"
	"context"
	"encoding/base64"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/ui/web"
)

var shots = flag.String("shots", "", "the folder to save screenshots in")

var patience = flag.Duration("patience", time.Minute, "how long anything may take on a loaded machine before it counts as not happening")

// brokenOff is what Chromium logs of a reply from a server that is down.
const brokenOff = "ERR_INCOMPLETE_CHUNKED_ENCODING"

// blankPage is the path of a page that shares the studio's storage, and does nothing.
const blankPage = "/blank"

// A tab is the studio with a server and storage of its own. Its test fails on any console
// error, and on any request to another address.
type tab struct {
	testing.TB
	ctx  context.Context
	url  string
	down atomic.Bool // whether the server breaks off every reply
	// slow makes a solve with a time limit run out of time, and one without go on until the page gives it up.
	slow      atomic.Bool
	downloads string
}

// chrome is the browser that all the tests share, since it takes seconds to start.
var chrome struct {
	once sync.Once
	ctx  context.Context
	err  error
	stop func()
}

func TestMain(m *testing.M) {
	m.Run()
	if chrome.stop != nil {
		chrome.stop()
	}
}

func sharedBrowser(path string) (context.Context, error) {
	chrome.once.Do(func() {
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
			chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
			chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
		allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, closeTab := chromedp.NewContext(allocator)
		chrome.ctx, chrome.err, chrome.stop = ctx, chromedp.Do(ctx), func() { closeTab(); stop() }
	})
	return chrome.ctx, chrome.err
}

func open(tb testing.TB) *tab { tb.Helper(); return openWith(tb, web.Config{}) }

func openWith(tb testing.TB, config web.Config) *tab {
	tb.Helper()
	t := newTab(tb)
	config.Timeout = cmp.Or(config.Timeout, *patience) // so that a slow machine finds the same answers
	studio, err := web.New(config)
	t.check(err)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == blankPage {
			fmt.Fprint(w, `<!doctype html><link rel="icon" href="icon.svg">`)
			return
		}
		if t.down.Load() {
			w.(http.Flusher).Flush()
			panic(http.ErrAbortHandler)
		}
		if query := r.URL.Query(); t.slow.Load() && r.Method == http.MethodPost && query.Has("timeout") {
			if query.Get("timeout") == "" {
				_, _ = io.Copy(io.Discard, r.Body) // or the server would not notice that the page has given up
				<-r.Context().Done()
				return
			}
			query.Set("timeout", "1ns")
			r.URL.RawQuery = query.Encode()
		}
		studio.ServeHTTP(w, r)
	}))
	tb.Cleanup(server.Close)
	t.visit(server.URL)
	return t
}

// newTab returns a tab that is yet to visit a server. It skips the test without Chromium.
func newTab(tb testing.TB) *tab {
	tb.Helper()
	t := &tab{TB: tb, downloads: tb.TempDir()}
	var err error
	t.ctx, err = sharedBrowser(need.Program(tb, "chromium", "chromium-browser", "google-chrome"))
	t.check(err)
	return t
}

// visit opens the studio at an address, as a user who has not been there.
func (t *tab) visit(url string) {
	t.Helper()
	ctx, stop := chromedp.NewContext(t.ctx, chromedp.WithNewWindow(false))
	t.ctx, t.url = ctx, url
	t.Cleanup(stop)
	t.watch()

	_, err := chromedp.CallBrowser(t.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: t.downloads})
	t.check(err)
	// An earlier test's server may have had the same port.
	call(t, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: t.url, StorageTypes: "indexeddb"})
	t.do(chromedp.EmulateViewport(1360, 860), chromedp.Navigate(t.url))
	t.sees("#status", "Solved")
}

func (t *tab) watch() {
	ctx, stop := context.WithCancel(t.ctx)
	t.check(chromedp.Do(t.ctx)) // which opens the tab, to live as long as that context
	messages, requests := chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	done := make(chan struct{})
	go func() {
		defer func() { done <- struct{}{} }()
		for m, err := range messages {
			if err == nil && !strings.Contains(m.Text, brokenOff) && (m.Type == "error" || m.Type == "warning" || m.Type == chromedp.ConsoleException) {
				t.Errorf("console %s: %s (%s:%d)", m.Type, m.Text, m.URL, m.Line+1)
			}
		}
	}()
	go func() {
		defer func() { done <- struct{}{} }()
		for r, err := range requests {
			if err == nil && strings.HasPrefix(r.Request.URL, "http") && !strings.HasPrefix(r.Request.URL, t.url+"/") {
				t.Errorf("the page asked for %s", r.Request.URL)
			}
		}
	}()
	t.Cleanup(func() {
		stop()
		<-done
		<-done
	})
}

func (t *tab) check(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (t *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	run(t, chromedp.Steps(steps...))
}

func run[T any](t *tab, action chromedp.Action[T]) T {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, *patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	t.check(err)
	return result
}

func call[P, R any](t *tab, command cdp.Command[P, R], params P) {
	t.Helper()
	_, err := chromedp.Call(t.ctx, command, params)
	t.check(err)
}

func eval[T any](t *tab, script string, values ...any) T {
	t.Helper()
	return run(t, chromedp.Evaluate[T](fmt.Sprintf(script, values...), chromedp.EvalAwaitPromise))
}

// until waits for a condition, which returns "" or else how things stand.
func (t *tab) until(condition func() string) {
	t.Helper()
	for start := time.Now(); ; time.Sleep(15 * time.Millisecond) {
		state := condition()
		if state == "" {
			return
		}
		if time.Since(start) > *patience {
			t.shot("failed-" + filepath.Base(t.Name()))
			t.Fatal(state)
		}
	}
}

// words returns what a user could read or hear of the visible elements, once no solve is under way.
func (t *tab) words(selector string) string {
	t.Helper()
	return eval[string](t, `document.body.classList.contains("busy") ? "(busy)" :
		[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).flatMap(e =>
			[e.innerText, e.value, ...[e, ...e.querySelectorAll("*")].map(part => part.ariaLabel || part.alt)]).filter(Boolean).join("\n")`, selector)
}

func (t *tab) sees(selector, text string) {
	t.Helper()
	t.until(func() string {
		if words := t.words(selector); !strings.Contains(words, text) {
			return fmt.Sprintf("%s says %q, want %q; the status is %q", selector, words, text, t.words("#status, #notice"))
		}
		return ""
	})
}

func (t *tab) holds(script string) {
	t.Helper()
	t.until(func() string {
		if !eval[bool](t, "Boolean(%s)", script) {
			return "not true: " + script
		}
		return ""
	})
}

// at scrolls to an element, and returns where a point of it is, given in shares of its sides.
func (t *tab) at(selector string, x, y float64) (float64, float64) {
	t.Helper()
	t.holds(fmt.Sprintf("document.querySelector(%q)?.checkVisibility()", selector))
	box := eval[[4]float64](t, `{ const e = document.querySelector(%q); e.scrollIntoView({block: "nearest"});
		const r = e.getBoundingClientRect(); [r.left, r.top, r.width, r.height] }`, selector)
	return box[0] + x*box[2], box[1] + y*box[3]
}

func (t *tab) click(selectors ...string) {
	t.Helper()
	for _, selector := range selectors {
		t.do(chromedp.MouseClickXY(t.at(selector, 0.5, 0.5)))
	}
}

// choose clicks the tool or the step with a name.
func (t *tab) choose(name string) { t.Helper(); t.click(fmt.Sprintf(".option[title=%q]", name)) }

func (t *tab) press(keys string, modifiers ...chromedp.Modifier) {
	t.Helper()
	t.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

func (t *tab) focus(selector string) { t.Helper(); t.do(chromedp.Focus(chromedp.CSS(selector))) }

// openReader opens what the reader saw by keyboard. A click could miss, as the steps above it may still be arriving.
func (t *tab) openReader() {
	t.Helper()
	t.sees("#reader", "What the reader saw")
	t.focus("#reader summary")
	t.press("\r")
}

// stroke drags the mouse through points of an element.
func (t *tab) stroke(selector string, points ...[2]float64) {
	t.Helper()
	left, top := t.at(selector, 0, 0)
	right, bottom := t.at(selector, 1, 1)
	mouse := func(kind input.DispatchMouseEventType, p [2]float64) {
		t.do(chromedp.MouseEvent(kind, left+p[0]*(right-left), top+p[1]*(bottom-top), chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
	mouse(input.DispatchMouseEventTypeMousePressed, points[0])
	for _, p := range points[1:] {
		mouse(input.DispatchMouseEventTypeMouseMoved, p)
	}
	mouse(input.DispatchMouseEventTypeMouseReleased, points[len(points)-1])
}

func (t *tab) upload(paths ...string) {
	t.Helper()
	t.do(chromedp.SetUploadFiles(chromedp.CSS("#files"), paths))
}

func (t *tab) drop(selector string, paths ...string) {
	t.Helper()
	x, y := t.at(selector, 0.5, 0.5)
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		call(t, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: x, Y: y, Data: data})
	}
}

// download clicks a button, and returns the path of the file that it saves.
func (t *tab) download(selector, name string) string {
	t.Helper()
	t.click(selector)
	path := filepath.Join(t.downloads, name)
	t.until(func() string {
		if info, err := os.Stat(path); err != nil || info.Size() == 0 {
			return name + " was not saved"
		}
		return ""
	})
	return path
}

// pick opens the task of the gallery's dialog whose name has some text.
func (t *tab) pick(text string) {
	t.Helper()
	t.sees("#gallery-tasks", text)
	t.click(fmt.Sprintf("#gallery-tasks > :nth-child(%d)", 1+eval[int](t,
		`[...document.querySelectorAll("#gallery-tasks strong")].findIndex(e => e.textContent.includes(%q))`, text)))
	t.sees("#task-name", text)
}

func (t *tab) darken() {
	t.Helper()
	call(t, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}})
}

func (t *tab) shot(name string) {
	t.Helper()
	if *shots != "" {
		t.save(filepath.Join(*shots, name+".png"), chromedp.FullScreenshot(100))
	}
}

func (t *tab) save(path string, screenshot chromedp.Action[[]byte]) {
	t.Helper()
	t.holds(`[...document.images].every(image => image.complete) && !document.getAnimations().length`)
	t.check(os.MkdirAll(filepath.Dir(path), 0o750))
	t.check(os.WriteFile(path, run(t, screenshot), 0o600))
}

// example returns the full paths of files under examples/.
func (t *tab) example(names ...string) []string {
	t.Helper()
	root, err := filepath.Abs("../../../../examples")
	t.check(err)
	var paths []string
	for _, name := range names {
		paths = append(paths, filepath.Join(root, name))
	}
	return paths
}

// touch drags a finger through points of an element. With one point, it taps.
func (t *tab) touch(selector string, points ...[2]float64) {
	t.Helper()
	left, top := t.at(selector, 0, 0)
	right, bottom := t.at(selector, 1, 1)
	kind := input.DispatchTouchEventType("touchStart")
	for _, p := range points {
		finger := &input.TouchPoint{X: left + p[0]*(right-left), Y: top + p[1]*(bottom-top)}
		call(t, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{finger}})
		kind = "touchMove"
	}
	call(t, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
}

// set gives a field a value, as choosing or typing it would.
func (t *tab) set(selector, value string) {
	t.Helper()
	t.at(selector, 0, 0)
	t.holds(fmt.Sprintf(`(field => (field.value = %[2]q, field.value == %[2]q) && ["input", "change"].every(type =>
		field.dispatchEvent(new Event(type, {bubbles: true}))))(document.querySelector(%[1]q))`, selector, value))
}

// paste pastes a picture file where the focus is.
func (t *tab) paste(path string) {
	t.Helper()
	eval[bool](t, `{ const clipboardData = new DataTransfer();
		clipboardData.items.add(new File([Uint8Array.from(atob(%q), c => c.charCodeAt(0))], "image.png", {type: "image/png"}));
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true})) }`, base64.StdEncoding.EncodeToString([]byte(t.read(path))))
}

// lacks checks that some elements do not say a thing, once no solve is under way.
func (t *tab) lacks(selector, text string) {
	t.Helper()
	t.holds(`!document.body.classList.contains("busy")`)
	if words := t.words(selector); strings.Contains(words, text) {
		t.Errorf("%s says %q, want no %q", selector, words, text)
	}
}

// downloadTask returns the path of the editor's task, saved as a file of its own.
func (t *tab) downloadTask() string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "task.json")
	t.check(os.Rename(t.download("#download-task", "task.json"), path))
	return path
}

func (t *tab) read(path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	t.check(err)
	return string(data)
}

// phone makes the tab a small touch screen.
func (t *tab) phone() {
	t.Helper()
	t.do(chromedp.EmulateViewport(390, 780, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// file saves a file to upload.
func (t *tab) file(name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	t.check(os.WriteFile(path, []byte(content), 0o600))
	return path
}
