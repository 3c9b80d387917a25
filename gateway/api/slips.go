package api

import (
	"bytes"
	"encoding/json"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"
)

// exactQuery refuses a change whose query has anything but the operator, the reason and those
// conditions, each once. Were a misspelt ifDivergent ignored, a probe would close a sound table.
func exactQuery(conditions ...string) echo.MiddlewareFunc {
	known := append([]string{"operator", "reason"}, conditions...)
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			query, err := url.ParseQuery(c.Request().URL.RawQuery)
			if err != nil {
				return badRequest("the query cannot be read: " + err.Error())
			}
			for name, values := range query {
				switch {
				case !slices.Contains(known, name):
					return unprocessable("query", name, "is not a parameter of this route, which takes "+strings.Join(known, ", "))
				case len(values) > 1:
					return unprocessable("query", name, "is given twice")
				case values[0] == "" && slices.Contains(conditions, name):
					return unprocessable("query", name, "needs a value")
				}
			}
			if err := refuseConditionsInBody(c, conditions); err != nil {
				return err
			}
			return next(c)
		}
	}
}

// refuseConditionsInBody catches a condition that was sent as JSON or as a form, where no route
// looks for it. `curl -d ifDivergent=1` sends a form.
func refuseConditionsInBody(c echo.Context, conditions []string) error {
	body, err := rawBody(c)
	if err != nil {
		return err
	}
	c.Request().Body = io.NopCloser(bytes.NewReader(body))
	var fields map[string]json.RawMessage
	var form url.Values
	if json.Unmarshal(body, &fields) != nil {
		form, _ = url.ParseQuery(string(body)) // A route that reads its body reports one that is neither.
	}
	for _, name := range conditions {
		if fields[name] != nil || form.Has(name) {
			return unprocessable("body", name, "belongs in the query")
		}
	}
	return nil
}

// queryFlag is false if the parameter is absent.
func queryFlag(c echo.Context, name string) (bool, error) {
	text := c.QueryParam(name)
	if text == "" {
		return false, nil
	}
	set, err := strconv.ParseBool(text)
	if err != nil {
		return false, unprocessable("query", name, "must be 1 or 0")
	}
	return set, nil
}
