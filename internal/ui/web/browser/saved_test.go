package browser

import (
	"testing"

	"github.com/chromedp/chromedp"
)

// restore reloads the page with a record from testdata in a table of the browser's.
func (t *tab) restore(database, table, name string) {
	t.Helper()
	t.do(chromedp.Navigate(t.url + blankPage)) // away from the studio, which would save over the record
	eval[bool](t, `new Promise(done => { indexedDB.open(%q).onsuccess = ({target}) => {
		const saving = target.result.transaction(%[2]q, "readwrite");
		saving.objectStore(%[2]q).put({...%[3]s, tab: sessionStorage.tab});
		saving.oncomplete = () => done(true);
	}})`, database, table, t.read("testdata/"+name))
	t.do(chromedp.Navigate(t.url))
}

func TestWorkSavedInVersion1Opens(tt *testing.T) {
	t := open(tt)
	t.restore("likewise", "work", "work-1.json")
	t.sees("#task-name", "kept")
	t.sees("#answer-0", "triangle at (2, 1)")
	t.sees("#status", "fits every example")
	t.sees("#status", "✓ Right")
	t.lacks("#example-0", "Unfinished")
	t.click("#undo")
	t.sees("#status", "Finish the example")
}

func TestWorkSavedInVersion2Opens(tt *testing.T) {
	t := open(tt)
	t.restore("likewise", "work", "work-2.json")
	t.sees("#status", "✓ Right")
	t.sees("#example-1", "Unfinished")
	t.lacks("#example-0", "Unfinished")
}

func TestASheetSavedInVersion1Opens(tt *testing.T) {
	t := open(tt)
	t.restore("likewise-sheets", "pages", "sheet-1.json")
	t.click("#to-sheet")
	t.sees("#page-choice", "kept.pdf, page 2")
	t.sees("#panels", "Puzzle 7, Choice (c)")
	t.sees("#panels", "An unused panel")
}
