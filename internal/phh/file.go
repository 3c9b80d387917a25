// Package phh replays and writes no-limit hold'em hands in the Poker Hand History format
// (https://github.com/uoftcprg/phh-std): one hand in a .phh file, or one per section in a .phhs.
package phh

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// maxHandBytes bounds one hand's text. Files are read hand by hand and may be any size.
	maxHandBytes = 4 << 20
	// maxNestingMarks bounds the characters with which TOML nests, because the parser's work grows
	// with the square of the depth.
	maxNestingMarks = 1000
)

// Result is the verdict on one hand.
type Result struct {
	// Name is the hand's section in a .phhs file, and "1" in a .phh file.
	Name string
	// Line is where the hand starts.
	Line int
	// Compared is false for a hand without finishing stacks, of which only the actions are checked.
	Compared bool
	// Err says why the hand is unreadable, illegal or mismatched.
	Err error
}

// Replay plays each hand of a .phh or .phhs file through the engine. A bad hand has its own
// [Result.Err] and does not stop the rest. A non-nil error means that reading ended early.
func Replay(r io.Reader) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		for section, err := range sections(r) {
			if err != nil {
				yield(Result{}, err)
				return
			}
			fields, err := section.decode()
			if err == nil && len(fields) == 0 && section.name == "" {
				continue // Only comments above the first section.
			}
			result := Result{Name: section.label(), Line: section.line, Err: err}
			if err == nil {
				result.Compared, result.Err = replayHand(fields)
			}
			if !yield(result, nil) {
				return
			}
		}
	}
}

// section is the text of one hand, with its header line blanked.
type section struct {
	name string // Empty for the text above the first header.
	line int
	text []byte
}

// header matches a line that starts a hand. Tables named with a leading underscore or a dot are
// user-defined fields of the hand above.
var header = regexp.MustCompile(`^\s*\[\s*([A-Za-z0-9][\w-]*|"[^"\pC]+"|'[^'\pC]+')\s*\]\s*(#.*)?$`)

// sections cuts a file at its headers, so that memory stays bounded and a syntax error costs only
// one hand.
func sections(r io.Reader) iter.Seq2[section, error] {
	return func(yield func(section, error) bool) {
		lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
		lines.Buffer(nil, maxHandBytes)
		current := section{line: 1}
		for number := 1; len(current.text) <= maxHandBytes && lines.Scan(); number++ {
			line := lines.Bytes()
			if match := header.FindSubmatch(line); match != nil {
				if !yield(current, nil) {
					return
				}
				current, line = section{name: strings.Trim(string(match[1]), `"'`), line: number}, nil
			}
			current.text = append(append(current.text, line...), '\n')
		}
		err := lines.Err()
		if len(current.text) > maxHandBytes || errors.Is(err, bufio.ErrTooLong) {
			err = fmt.Errorf("hand %s at line %d is larger than %d MiB", current.label(), current.line, maxHandBytes>>20)
		}
		yield(current, err)
	}
}

func (s section) label() string {
	if s.name == "" {
		return "1"
	}
	return s.name
}

func (s section) decode() (map[string]any, error) {
	text := string(s.text)
	if strings.Count(text, "[")+strings.Count(text, "{")+strings.Count(text, ".") > maxNestingMarks {
		return nil, fmt.Errorf("too deeply nested: more than %d brackets, braces and dots", maxNestingMarks)
	}
	var fields map[string]any
	_, err := toml.Decode(text, &fields)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return nil, fmt.Errorf("not valid TOML at line %d: %s", s.line+syntax.Position.Line-1, syntax.Message)
	}
	return fields, err
}
