package compression

import (
	"bufio"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/dsnet/compress/bzip2"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
	"golang.org/x/text/transform"

	"chordal/graphs/base/memory"
	"chordal/graphs/base/progress"
)

const gzipMagic = "\x1f\x8b"

// NewReader returns a reader of the decompressed contents of r. It detects the compression method, if any,
// from the magic number.
func NewReader(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(r, 1<<16)
	header, _ := buffered.Peek(10) // the next read returns the same error
	switch magic := string(header); {
	case strings.HasPrefix(magic, gzipMagic):
		return gzip.NewReader(buffered)
	case strings.HasPrefix(magic, "BZh") && strings.HasSuffix(magic, "1AY&SY"):
		return bzip2.NewReader(buffered, nil)
	case strings.HasPrefix(magic, "\xfd7zXZ"):
		return xz.NewReader(buffered)
	case strings.HasPrefix(magic, "\x28\xb5\x2f\xfd"):
		return zstd.NewReader(buffered, zstd.WithDecoderConcurrency(1)) // which starts no goroutine to close
	}
	return buffered, nil
}

// ReadAll returns the decompressed contents of r, transformed by decoder unless that is nil. It returns an
// error if they exceed limit bytes.
func ReadAll(ctx context.Context, r io.Reader, limit int, decoder transform.Transformer) (*memory.Buffer, error) {
	fileSize, estimatedSize := estimateSizes(r)
	contents := &memory.Buffer{Limit: limit}
	if err := contents.Reserve(max(fileSize, min(estimatedSize, limit))); err != nil {
		return contents, err
	}
	r, err := NewReader(progress.NewReader(ctx, r, fileSize))
	if err != nil {
		return contents, newCorruptFileError(err)
	}
	if decoder != nil {
		r = transform.NewReader(r, decoder)
	}
	// A few input bytes can expand to a large output, so cancellation is also checked for each output chunk.
	for chunk := make([]byte, 1<<16); ctx.Err() == nil; {
		n, err := r.Read(chunk)
		_, writeErr := contents.Write(chunk[:n])
		if writeErr != nil || err == io.EOF {
			return contents, writeErr
		}
		if err != nil {
			return contents, newCorruptFileError(err)
		}
	}
	return contents, ctx.Err()
}

// estimateSizes returns the size of the file r and an estimate of its decompressed size, or zeros if r is not a
// regular file.
func estimateSizes(r io.Reader) (fileSize, estimatedSize int) {
	file, ok := r.(*os.File)
	if !ok {
		return 0, 0
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return 0, 0
	}
	var magic, trailer [4]byte
	_, _ = file.ReadAt(magic[:], 0) // they stay zero if the file is too short
	_, _ = file.ReadAt(trailer[:], info.Size()-4)
	fileSize = int(info.Size())
	if !strings.HasPrefix(string(magic[:]), gzipMagic) {
		return fileSize, fileSize
	}
	// A gzip file ends with the decompressed size. The estimate is capped because the file may be truncated.
	const maxCompressionRatio = 10
	return fileSize, min(int(binary.LittleEndian.Uint32(trailer[:])), maxCompressionRatio*fileSize)
}

func newCorruptFileError(err error) error {
	return fmt.Errorf("the file is corrupt or truncated: %w", err)
}
