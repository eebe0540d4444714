package dap

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/google/go-dap"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

const (
	spaceBytes = 2 * loader.SpaceSize
	// MaxInstructions is the most that one request may disassemble: all of memory, twice over.
	MaxInstructions = 2 * loader.SpaceSize
)

// codeReference spells a program address as a bare number, since editors calculate with it.
func codeReference(address uint16) string { return fmt.Sprintf("0x%04x", address) }

func memoryReference(space mem.Space, address uint16) string {
	if space == mem.Program {
		return codeReference(address)
	}
	return space.String() + ":" + codeReference(address)
}

// locate reads a reference. Any address that the debugger understands will do.
func (s *server) locate(reference string) (debugger.Range, error) {
	return s.Debugger.ParseRangeIn(mem.Program, reference, 0)
}

// span is bytes of one space, and the whole words that hold them.
type span struct {
	words    debugger.Range
	from, to int // in the words' bytes
}

// span finds as many of count bytes as lie within the space, if the first does.
func (s *server) span(reference string, offset, count int) (span, error) {
	r, err := s.locate(reference)
	if err != nil {
		return span{}, err
	}
	start := 2*int(r.Address) + min(offset, spaceBytes)
	if start < 0 || start >= spaceBytes {
		return span{words: debugger.Range{Space: r.Space, Address: r.Address}}, nil
	}
	end := start + min(max(count, 0), spaceBytes-start)
	r.Address, r.Words = uint16(start/2), (end+1)/2-start/2
	return span{r, start % 2, start%2 + end - start}, nil
}

func (s *server) bytesOf(words debugger.Range) (bytes []byte) {
	for _, word := range s.Debugger.Read(words) {
		bytes = binary.LittleEndian.AppendUint16(bytes, word)
	}
	return bytes
}

func (s *server) readMemory(arguments dap.ReadMemoryArguments) (body, error) {
	at, err := s.span(arguments.MemoryReference, arguments.Offset, arguments.Count)
	if err != nil {
		return nil, err
	}
	bytes := s.bytesOf(at.words)[at.from:at.to]
	return dap.ReadMemoryResponseBody{
		Address: codeReference(at.words.Address), Data: base64.StdEncoding.EncodeToString(bytes), UnreadableBytes: max(arguments.Count, 0) - len(bytes),
	}, nil
}

func (s *server) writeMemory(arguments dap.WriteMemoryArguments) (body, error) {
	data, err := base64.StdEncoding.DecodeString(arguments.Data)
	if err != nil {
		return nil, fmt.Errorf("the data is not base64: %w", err)
	}
	at, err := s.span(arguments.MemoryReference, arguments.Offset, len(data))
	if err != nil {
		return nil, err
	}
	if at.to-at.from < len(data) && !arguments.AllowPartial {
		return nil, errors.New("the bytes do not all lie within the 64K-word space")
	}
	bytes, words := s.bytesOf(at.words), make([]uint16, at.words.Words)
	written := copy(bytes[at.from:at.to], data)
	for i := range words {
		words[i] = binary.LittleEndian.Uint16(bytes[2*i:])
	}
	if written > 0 {
		pc := s.Debugger.PC()
		err = s.Debugger.Write(at.words.Space, at.words.Address, words)
		s.after(func() { s.noteEdit(pc) })
	}
	return dap.WriteMemoryResponseBody{BytesWritten: written}, err
}

// disassemble returns exactly as many instructions as are asked for, as the protocol demands;
// those beyond the ends of memory have the address -1, which editors leave out.
func (s *server) disassemble(arguments dap.DisassembleArguments) (body, error) {
	d, count, skip := s.Debugger, arguments.InstructionCount, arguments.InstructionOffset
	r, err := s.locate(arguments.MemoryReference)
	if err != nil {
		return nil, err
	}
	address := int(r.Address) + min(arguments.Offset, spaceBytes)
	if count < 0 || count > MaxInstructions || skip < -MaxInstructions || skip > MaxInstructions || address < 0 || address >= loader.SpaceSize {
		return nil, errors.New("these instructions lie outside the 64K-word space")
	}
	start, missing := uint16(address), 0
	if skip < 0 {
		var found int
		start, found = d.InstructionBefore(start, -skip)
		missing, skip = min(-skip-found, count), 0
	}
	shown := make([]dap.DisassembledInstruction, count)
	for i := range shown {
		shown[i] = dap.DisassembledInstruction{Address: "-1", Instruction: "??"}
	}
	listing := d.DisassembleIn(r.Space, start, skip+count-missing)
	for i, in := range listing[min(skip, len(listing)):] {
		row := dap.DisassembledInstruction{
			Address: codeReference(in.Address), InstructionBytes: strings.Trim(fmt.Sprintf("%04x", in.Words), "[]"),
			Instruction: in.Text, Symbol: labelOf(in), Location: s.sourceOf(in.SourceLine),
		}
		if row.Location != nil {
			row.Line = in.Line - s.lineBase()
		}
		shown[missing+i] = row
	}
	return dap.DisassembleResponseBody{Instructions: shown}, nil
}
