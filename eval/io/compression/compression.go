// Package compression reads and writes the compressed formats that R uses.
package compression

import (
	"io"
	"strings"

	"github.com/dsnet/compress/bzip2"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// A Method is a compression format, identified by R's name for it.
type Method string

// The compression methods.
const (
	None  Method = ""
	Gzip  Method = "gzip"
	Bzip2 Method = "bzip2"
	XZ    Method = "xz"
	Zstd  Method = "zstd"
)

// DefaultLevel is R's default compression level.
const DefaultLevel = 6

// NewWriter returns a writer that compresses into w, at a level from 1 to 9. Closing it closes w.
func (m Method) NewWriter(w io.WriteCloser, level int) (io.WriteCloser, error) {
	var compressor io.WriteCloser
	var err error
	switch m {
	case None:
		return w, nil
	case Gzip:
		compressor, err = gzip.NewWriterLevel(w, level)
	case Bzip2:
		compressor, err = bzip2.NewWriter(w, &bzip2.WriterConfig{Level: level})
	case XZ:
		compressor, err = xz.NewWriter(w)
	case Zstd:
		compressor, err = zstd.NewWriter(w, zstd.WithEncoderLevel(zstd.EncoderLevelFromZstd(level)),
			zstd.WithEncoderConcurrency(1))
	}
	return compressingWriter{compressor, w}, err
}

type compressingWriter struct {
	io.WriteCloser
	target io.Closer
}

func (w compressingWriter) Close() error {
	if err := w.WriteCloser.Close(); err != nil {
		return err
	}
	return w.target.Close()
}

// MethodFromExtension returns the method that the extension of path indicates, or None.
func MethodFromExtension(path string) Method {
	switch {
	case strings.HasSuffix(path, ".gz"):
		return Gzip
	case strings.HasSuffix(path, ".bz2"):
		return Bzip2
	case strings.HasSuffix(path, ".xz"):
		return XZ
	case strings.HasSuffix(path, ".zst"):
		return Zstd
	}
	return None
}
