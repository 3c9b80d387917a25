package phh

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// maxPlaces is the finest fraction kept. Digits beyond it are floating-point noise.
const maxPlaces = 8

// amount is an exact decimal: digits shifted right by places.
type amount struct {
	digits int64
	places int
	// unknown is PHH's inf, for a stack that the source did not record.
	unknown bool
	// rounded is set if the file gives more than maxPlaces.
	rounded bool
}

// amountOf reads a TOML number.
func amountOf(value any) (amount, error) {
	switch number := value.(type) {
	case int64:
		return amount{digits: number}, nil
	case float64:
		if math.IsInf(number, 1) {
			return amount{unknown: true}, nil
		}
		text := strconv.FormatFloat(number, 'f', -1, 64)
		_, fraction, _ := strings.Cut(text, ".")
		if len(fraction) <= maxPlaces {
			return parseDecimal(text)
		}
		a, err := parseDecimal(strconv.FormatFloat(number, 'f', maxPlaces, 64))
		a.rounded = true
		return a, err
	default:
		return amount{}, fmt.Errorf("%.40q is not a number", fmt.Sprint(value))
	}
}

// parseAmount reads the amount in an action.
func parseAmount(text string) (amount, error) {
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return amountOf(whole)
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsInf(number, 0) {
		return amount{}, fmt.Errorf("%.40q is not a number", text)
	}
	return amountOf(number)
}

func parseDecimal(text string) (amount, error) {
	whole, fraction, _ := strings.Cut(text, ".")
	fraction = strings.TrimRight(fraction, "0")
	digits, err := strconv.ParseInt(whole+fraction, 10, 64)
	if err != nil {
		return amount{}, fmt.Errorf("%.40s is out of range", text)
	}
	return amount{digits: digits, places: len(fraction)}, nil
}

// unit is the value of one engine chip in a hand, as a number of decimal places: 2 for cents.
type unit int

// chips converts an amount no finer than the unit. Amounts that are unknown or too large come out
// past the engine's limit, so that it refuses them.
func (u unit) chips(a amount) int64 {
	scale := int64(math.Pow10(int(u) - a.places))
	if limit := math.MaxInt64 / scale; a.unknown || a.digits > limit || a.digits < -limit {
		return math.MaxInt64
	}
	return a.digits * scale
}

// format writes chips as the file would.
func (u unit) format(chips int64) string {
	if u == 0 {
		return strconv.FormatInt(chips, 10)
	}
	return strconv.FormatFloat(float64(chips)/math.Pow10(int(u)), 'f', -1, 64)
}

// explain notes the unit on an error from the engine, which counts in whole chips.
func (u unit) explain(err error) error {
	if err == nil || u == 0 {
		return err
	}
	return fmt.Errorf("%w (in units of %s)", err, u.format(1))
}
