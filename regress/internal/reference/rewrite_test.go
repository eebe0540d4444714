package reference_test

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/c5xsim/c5xsim/regress/internal/reference"
)

func recordWords(values ...int) *reference.Recording {
	recording := new(reference.Recording)
	for _, value := range values {
		recording.Words = append(recording.Words, uint16(value))
	}
	return recording
}

// recordLog takes pairs of a cycle and a value.
func recordLog(pairs ...int) *reference.Recording {
	recording := new(reference.Recording)
	for i := 0; i < len(pairs); i += 2 {
		recording.Cycles, recording.Words = append(recording.Cycles, uint64(pairs[i])), append(recording.Words, uint16(pairs[i+1]))
	}
	return recording
}

func encodeUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

// checkRewrite compares the rewritten bytes with expected, and then the recording with those bytes.
func checkRewrite(t *testing.T, name, old string, recording *reference.Recording, expected string) {
	t.Helper()
	actual, err := reference.Rewrite(name, []byte(old), recording)
	if err != nil || string(actual) != expected {
		t.Fatalf("Rewrite(%q) = %q, %v; expected %q", old, actual, err, expected)
	}
	reader, err := reference.Open(bytes.NewReader(actual), name)
	if err != nil {
		t.Fatal(err)
	}
	reader.Timed = recording.Cycles != nil
	comparison := reference.Comparison{Want: reader, Unit: "word"}
	for i, word := range recording.Words {
		var cycle uint64
		if reader.Timed {
			cycle = recording.Cycles[i]
		}
		comparison.Put(word, cycle)
	}
	if difference, err := comparison.Finish(); difference != "" || err != nil {
		t.Errorf("the rewritten file %q differs from the recording: %s, %v", actual, difference, err)
	}
}

func TestRewriteText(t *testing.T) {
	const logHeader = "cycle,value\n"
	little, big := binary.LittleEndian, binary.BigEndian
	for _, c := range []struct {
		name, old string
		recording *reference.Recording
		expected  string
	}{
		{"new column", "", recordWords(1, -2, 32767), "1\n-2\n32767\n"},
		{"new log", "", recordLog(3, 1, 12, -2), logHeader + "3,1\n12,65534\n"},

		{"unchanged cells", "+1\n002\n3\n", recordWords(1, 2, -4), "+1\n002\n-4\n"},
		{"title, header and comments", "# note\nRun 3\ngain\n\n1\n# middle\n2\n# end\n", recordWords(5, 6), "# note\nRun 3\ngain\n\n5\n# middle\n6\n# end\n"},
		{"more rows", "gain\n1\n", recordWords(1, 2, 3), "gain\n1\n2\n3\n"},
		{"fewer rows", "1\n2\n# kept\n3\n", recordWords(1), "1\n# kept\n"},
		{"indentation", "  1 \n  2 \n", recordWords(7, 2, 9), "  7 \n  2 \n  9 \n"},
		{"empty first column", ",gain\n,1\n", recordWords(5, 6), ",gain\n,5\n,6\n"},
		{"empty last column", "1,\n2,\n", recordWords(1, 7), "1,\n7,\n"},
		{"quotes", "\"1\"\n\"2\"\n", recordWords(1, 7, 8), "\"1\"\n\"7\"\n\"8\"\n"},

		{"CRLF", "a\r\n1\r\n", recordWords(2, 3), "a\r\n2\r\n3\r\n"},
		{"CR", "a\r1\r", recordWords(2, 3), "a\r2\r3\r"},
		{"mixed line endings", "1\r\n2\n3\r\n", recordWords(1, 2, 4), "1\r\n2\n4\r\n"},
		{"no final line ending", "1\n2", recordWords(1, 3), "1\n3"},
		{"more rows after no final line ending", "1\r\n2", recordWords(1, 2, 3), "1\r\n2\r\n3\r\n"},
		{"UTF-8 BOM", "\uFEFF1\n", recordWords(2), "\uFEFF2\n"},
		{"UTF-16LE", encodeUTF16(little, "µV\r\n1\r\n"), recordWords(2, 3), encodeUTF16(little, "µV\r\n2\r\n3\r\n")},
		{"UTF-16BE", encodeUTF16(big, "1\n"), recordWords(2), encodeUTF16(big, "2\n")},
		{"code page and Ctrl-Z", "# \xe6V\r\n1\r\n\x1a\x00", recordWords(2, 3), "# \xe6V\r\n2\r\n3\r\n\x1a\x00"},

		{"unsigned", "65535\n1\n", recordWords(-1, -2), "65535\n65534\n"},
		{"0x prefix", "0x0001\n", recordWords(0xabc, -1), "0x0abc\n0xffff\n"},
		{"0x prefix, uppercase", "0x00AB\n0x0001\n", recordWords(0xab, 0xcd), "0x00AB\n0x00CD\n"},
		{"h suffix", "1Fh\n", recordWords(0xabcd), "0ABCDh\n"},
		{"Q format", "0.5q15\n1.5q12\n", recordWords(-8192, 10240), "-0.250000q15\n2.500000q12\n"},
		{"fractions", "0.5\n0.25\n", recordWords(16384, -32768, 32767, 1), "0.5\n-1.000000\n0.999969\n0.000031\n"},
		{"fractions that are all zero", "0.0\n0.0\n", recordWords(0, 1), "0.0\n0.000031\n"},
		{"decimal comma", "0,5;\n0,25;\n", recordWords(16384, -16384), "0,5;\n-0,500000;\n"},
		{"loss of the row that marks fractions", "1\n0.5\n", recordWords(32767), "0.999969\n"},
		{"loss of the row that marks integers", "1.0\n31.0\n", recordWords(1, 0), "1\n0\n"},

		{"log", logHeader + "03,1\n12,2\n", recordLog(3, 7, 13, 2, 20, 3), logHeader + "03,7\n13,2\n20,3\n"},
		{"log with semicolons", "Cycle; Level\n3; 0x0001\n", recordLog(4, 2, 9, 3), "Cycle; Level\n4; 0x0002\n9; 0x0003\n"},
		{"log with tabs", "cycle\tvalue\n3\t1\n", recordLog(3, 1, 9, 3), "cycle\tvalue\n3\t1\n9\t3\n"},
		{"log with spaces", "cycle value\n3 -1\n9 -2\n", recordLog(3, -1, 9, -3), "cycle value\n3 -1\n9 -3\n"},
		{"log with only a header", "cycle;value\n# cycle, value\n", recordLog(3, 1), "cycle;value\n# cycle, value\n3;1\n"},
		{"log for untimed output", logHeader + "3,1\n9,2\n", recordWords(1, 5, 6), logHeader + "3,1\n9,5\n9,6\n"},
	} {
		t.Run(c.name, func(t *testing.T) { checkRewrite(t, "golden.txt", c.old, c.recording, c.expected) })
	}
}

// encodeWAV builds a PCM file from the RIFF field layout.
func encodeWAV(rate uint32, channelCount, bitCount uint16, samples string) string {
	frameSize, size := channelCount*bitCount/8, uint32(len(samples))
	var file bytes.Buffer
	for _, field := range []any{
		[]byte("RIFF"), 36 + size, []byte("WAVEfmt "), uint32(16), uint16(1), channelCount,
		rate, rate * uint32(frameSize), frameSize, bitCount, []byte("data"), size, []byte(samples),
	} {
		_ = binary.Write(&file, binary.LittleEndian, field) // each field has a fixed size
	}
	return file.String()
}

func TestRewriteWAV(t *testing.T) {
	for _, c := range []struct {
		name, file, old string
		rate            float64
		expectedRate    uint32
	}{
		{"new file", "golden.WAV", "", 11025.4, 11025},
		{"new file without a rate", "golden.wav", "", 0, 8000},
		{"rate of the old file", "golden.wav", encodeWAV(44100, 1, 16, "\x00\x00"), 0, 44100},
		{"rate of the recording", "golden.wav", encodeWAV(44100, 1, 16, "\x00\x00"), 16000, 16000},
		{"8-bit stereo becomes 16-bit mono", "golden.wav", encodeWAV(22050, 2, 8, strings.Repeat("\x80", 20)), 0, 22050},
		{"another extension", "golden.ref", encodeWAV(44100, 1, 16, "\x00\x00"), 0, 44100},
	} {
		t.Run(c.name, func(t *testing.T) {
			recording := recordWords(0x1234, -2)
			recording.Rate = c.rate
			checkRewrite(t, c.file, c.old, recording, encodeWAV(c.expectedRate, 1, 16, "\x34\x12\xfe\xff"))
		})
	}
}

func TestRewriteRejectsMalformedFiles(t *testing.T) {
	for old, expected := range map[string]string{
		"1\n2x\n":  `golden.txt:2: error: "2x" is not a number`,
		"1,2\n":    "golden.txt:1: error: the row has 2 columns",
		"1\x002\n": "not a text file",
		"RIFF":     "the WAV file is cut short",
	} {
		if data, err := reference.Rewrite("golden.txt", []byte(old), recordWords(1)); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("Rewrite(%q) = %q, %v; expected an error with %q", old, data, err, expected)
		}
	}
}
