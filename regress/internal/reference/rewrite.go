package reference

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/c5xsim/c5xsim/internal/signals"
)

// Rewrite returns the contents of a reference file that holds the recording. Of a text file, old,
// it changes only the numbers that differ: comments, headings and the way of writing numbers stay.
func Rewrite(name string, old []byte, recording *Recording) ([]byte, error) {
	if len(old) > 0 && !bytes.HasPrefix(old, []byte("RIFF")) {
		return rewriteText(name, old, recording)
	}
	var file seekBuffer
	if recording.Cycles != nil {
		log, err := signals.NewLogWriter(&file)
		for i, word := range recording.Words {
			err = errors.Join(err, log.Put(word, recording.Cycles[i]))
		}
		return file.data, err
	}
	rate := recording.Rate
	if len(old) > 0 {
		source, err := signals.OpenSamples(bytes.NewReader(old), name, "")
		if err != nil {
			return nil, err
		}
		rate, name = cmp.Or(rate, source.Rate()), name+".wav"
	}
	samples := signals.NewSampleWriter(&file, name)
	for _, word := range recording.Words {
		if err := samples.Put(int16(word), rate); err != nil {
			return nil, err
		}
	}
	err := samples.Close()
	return file.data, err
}

// IsWAVName reports whether name has the extension of a WAV file, which cannot hold cycles.
func IsWAVName(name string) bool { return strings.EqualFold(filepath.Ext(name), ".wav") }

// IsLogName reports whether a reference that does not exist yet is to hold cycles too.
func IsLogName(name string) bool { return strings.EqualFold(filepath.Ext(name), ".log") }

// seekBuffer lets a WAV's header be filled in last.
type seekBuffer struct {
	data   []byte
	offset int
}

func (b *seekBuffer) Write(p []byte) (int, error) {
	b.data = append(b.data, p[copy(b.data[b.offset:], p):]...)
	b.offset += len(p)
	return len(p), nil
}

func (b *seekBuffer) Seek(offset int64, whence int) (int64, error) {
	if whence != io.SeekStart || offset > int64(len(b.data)) {
		return 0, errors.ErrUnsupported
	}
	b.offset = int(offset)
	return offset, nil
}
