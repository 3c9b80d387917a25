package protocol_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/protocol"
)

// scramble gives every field some value, so that one added to a struct but not to its encoder shows.
func scramble(chance *rand.Rand, v reflect.Value) {
	switch empty := chance.IntN(4) == 0; {
	case empty:
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(chance.Int64N(1<<32), chance.Int64N(1e9))))
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			scramble(chance, v.Field(i))
		}
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		scramble(chance, v.Elem())
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), chance.IntN(3), 3))
		for i := range v.Len() {
			scramble(chance, v.Index(i))
		}
	case v.Kind() == reflect.String:
		v.SetString([]string{"plain", "a\"b\\\n", "</script>", "é😀\x00\x7f"}[chance.IntN(4)])
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	default:
		v.SetInt(chance.Int64N(1<<40) - 100)
	}
}

func TestHandWrittenEncodersMatchTheirStructs(t *testing.T) {
	t.Parallel()
	chance := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		for _, m := range []protocol.Message{&protocol.ActionAck{}, &protocol.PlayerAction{}, &protocol.YourTurn{}, &protocol.HandStart{}, &protocol.HoleCards{}} {
			scramble(chance, reflect.ValueOf(m).Elem())
			tagged, err := json.Marshal(m)
			require.NoError(t, err)
			frame, err := protocol.Encode(m)
			require.NoError(t, err)
			require.JSONEq(t, `{"type":"`+m.MessageType()+`",`+string(tagged[1:]), string(frame))
		}
	}
}

func TestTimesKeepTheirLeadingAndTrailingZeros(t *testing.T) {
	t.Parallel()
	for nanoseconds, fraction := range map[int]string{0: "000000", 1_999: "000001", 120_000_000: "120000", 999_999_999: "999999"} {
		text, err := protocol.At(time.Date(2026, 1, 2, 4, 4, 5, nanoseconds, time.FixedZone("", 3600))).MarshalJSON()
		require.NoError(t, err)
		require.Equal(t, `"2026-01-02T03:04:05.`+fraction+`+00:00"`, string(text))
	}
}
