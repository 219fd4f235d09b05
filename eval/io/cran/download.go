package cran

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"
)

// A Repository is a server with CRAN's layout.
type Repository struct {
	URL string
	// IdleTimeout is the maximum wait for a response, and for each further block of its body.
	IdleTimeout time.Duration
	// Log receives a line for each request, before it is sent.
	Log io.Writer
}

// A statusError is a response other than 200 OK.
type statusError struct{ url, status string }

func (e *statusError) Error() string { return fmt.Sprintf("cannot fetch %s: %s", e.url, e.status) }

// A download is a response body whose request is cancelled when timer expires.
type download struct {
	body        io.ReadCloser
	timer       *time.Timer
	idleTimeout time.Duration
	cancel      context.CancelCauseFunc
}

func (d *download) Read(p []byte) (int, error) {
	d.timer.Reset(d.idleTimeout)
	defer d.timer.Stop()
	return d.body.Read(p)
}

func (d *download) Close() error {
	defer d.cancel(nil)
	return d.body.Close()
}

// fetchURL returns the body of url. The request, or a read of the body, fails after r.IdleTimeout without data.
func (r Repository) fetchURL(url string) (io.ReadCloser, error) {
	ctx, cancel := context.WithCancelCause(context.Background())
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		cancel(nil)
		return nil, err
	}
	fmt.Fprintf(r.Log, "Fetching %s\n", request.URL.Redacted())
	timer := time.AfterFunc(r.IdleTimeout, func() {
		cancel(fmt.Errorf("timeout: %s sent no data for %v", request.URL.Host, r.IdleTimeout))
	})
	defer timer.Stop()
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		cancel(nil)
		return nil, err
	}
	body := &download{response.Body, timer, r.IdleTimeout, cancel}
	if response.StatusCode != http.StatusOK {
		body.Close()
		return nil, &statusError{request.URL.Redacted(), response.Status}
	}
	return body, nil
}
