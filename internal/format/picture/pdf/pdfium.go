package pdf

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	// maxMemory bounds an instance of PDFium, in bytes. It holds the file, the page and a decoded scan of 100 megapixels.
	maxMemory = 1 << 30
	// wasmPage is the unit of WebAssembly's memory, in bytes.
	wasmPage = 64 << 10

	// MaxTime bounds the work on one page. The slowest ordinary page, a colour scan in JPEG 2000, takes ten seconds.
	MaxTime = 60 * time.Second
)

// ErrTooSlow is the error for a page that would take too long to draw.
var ErrTooSlow = fmt.Errorf("drawing it takes longer than the limit of %d seconds (save it as PNG)", MaxTime/time.Second)

// instances compiles PDFium when it is first needed. That takes seconds, so the machine code is kept in the user's
// cache folder. If that cannot be used, every process compiles it again.
var instances = sync.OnceValues(func() (pdfium.Pool, error) {
	if pool, err := compileCached(); err == nil {
		return pool, nil
	}
	return compile(wazero.NewRuntimeConfig())
})

func compileCached() (pdfium.Pool, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(dir, "likewise", "pdfium"))
	if err != nil {
		return nil, err
	}
	return compile(wazero.NewRuntimeConfig().WithCompilationCache(cache))
}

func compile(config wazero.RuntimeConfig) (pdfium.Pool, error) {
	cores := runtime.GOMAXPROCS(0)
	return webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(context.Background(), cores),
		MaxTotal: cores,
		FSConfig: wazero.NewFSConfig(), // no files, where the default is all of them
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: config.
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(maxMemory / wasmPage).
			WithCloseOnContextDone(true),
	})
}

// withInstance calls use with a new instance of PDFium, so that no file can affect the reading of another. It stops
// the instance once ctx is done or MaxTime has passed.
func withInstance(ctx context.Context, use func(pdfium.Pdfium) error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	pool, err := instances()
	if err != nil {
		return fmt.Errorf("cannot start PDFium: %w", err)
	}
	instance, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, MaxTime, ErrTooSlow)
	defer cancel()
	stop := context.AfterFunc(ctx, func() { _ = instance.Kill() })
	err = use(instance)
	if !stop() {
		return context.Cause(ctx)
	}
	_ = instance.Kill()                                            // frees all its memory at once; it fails only if it was killed before
	if err != nil && strings.Contains(err.Error(), "wasm error") { // PDFium has aborted; wazero has no type for that
		return fmt.Errorf("it is invalid, or needs more than %d MiB of memory", maxMemory>>20)
	}
	return err
}
