package plot

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A FileOutputConfig has the callbacks with which rendered images are saved.
type FileOutputConfig struct {
	// Save writes a file atomically. It runs on its own goroutine.
	Save func(name string, contents []byte) error
	// ReportMissingGlyphs is called with a saved file's RenderedImage.MissingGlyphs, if there are any.
	ReportMissingGlyphs func(name string, characters []rune)
}

func (d FileOutputConfig) saveImage(ctx context.Context, name string, rendered RenderedImage) error {
	_, err := runCancellable(ctx, func() (struct{}, error) { return struct{}{}, d.Save(name, rendered.Contents) })
	if err == nil && len(rendered.MissingGlyphs) > 0 {
		d.ReportMissingGlyphs(name, rendered.MissingGlyphs)
	}
	return err
}

// PageFileOutput writes each page to a file.
type PageFileOutput struct {
	Pattern string // a file name in which %d or %03d is replaced by the page number
	Format  Format
	Config  FileOutputConfig
}

// FormatPageFileName substitutes pageNumber for each %d verb in pattern.
func FormatPageFileName(pattern string, pageNumber int) string {
	if !strings.Contains(pattern, "%") {
		return pattern
	}
	return regexp.MustCompile(`%%|%[0-9]{0,2}d`).ReplaceAllStringFunc(pattern, func(formatVerb string) string {
		if formatVerb == "%%" {
			return "%"
		}
		return fmt.Sprintf(formatVerb, pageNumber)
	})
}

// Show implements Output.
func (f PageFileOutput) Show(ctx context.Context, page *Page, pageNumber int) error {
	rendered, err := f.Format.render(ctx, page)
	if err != nil {
		return err
	}
	return f.Config.saveImage(ctx, FormatPageFileName(f.Pattern, pageNumber), rendered)
}

// Close implements Output.
func (PageFileOutput) Close(context.Context) error { return nil }

// A PDFOutput writes all its pages to one PDF file when it is closed. If Name is empty, it discards them.
type PDFOutput struct {
	Name   string
	Size   Point
	Config FileOutputConfig
	pages  []*Page
}

// Show implements Output.
func (d *PDFOutput) Show(_ context.Context, page *Page, _ int) error {
	if d.Name != "" && (len(d.pages) == 0 || d.pages[len(d.pages)-1] != page) {
		d.pages = append(d.pages, page)
	}
	return nil
}

// Close implements Output.
func (d *PDFOutput) Close(ctx context.Context) error {
	if d.Name == "" {
		return nil
	}
	rendered, err := runCancellable(ctx, func() (RenderedImage, error) { return paintPDF(ctx, d.pages, d.Size) })
	if err != nil {
		return err
	}
	return d.Config.saveImage(ctx, d.Name, rendered)
}

// NumberedFileOutput writes pages as Rplot001.svg, Rplot002.svg and so on, skipping the names of existing files.
type NumberedFileOutput struct {
	Size           Point
	ReportFileName func(name string)
	fileNumber     int
	lastPage       *Page
	path           string
}

// Show implements Output.
func (n *NumberedFileOutput) Show(ctx context.Context, page *Page, _ int) error {
	rendered, err := SVG(n.Size).render(ctx, page)
	if err != nil {
		return err
	}
	if page == n.lastPage {
		return os.WriteFile(n.path, rendered.Contents, 0o666)
	}
	directory, err := os.Getwd() // the absolute path stays valid after setwd
	for err == nil || errors.Is(err, fs.ErrExist) {
		n.fileNumber++
		name := fmt.Sprintf("Rplot%03d.svg", n.fileNumber)
		var file *os.File
		file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			n.lastPage, n.path = page, filepath.Join(directory, name)
			n.ReportFileName(name)
			_, err = file.Write(rendered.Contents)
			return errors.Join(err, file.Close())
		}
	}
	return fmt.Errorf("cannot save the plot: %w", err)
}

// Close implements Output.
func (*NumberedFileOutput) Close(context.Context) error { return nil }
