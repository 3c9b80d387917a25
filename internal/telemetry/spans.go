package telemetry

import (
	"context"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
)

const scope = "github.com/pitboss-poker/pitboss"

// Attributes that many spans share.
const (
	TableID  = attribute.Key("table.id")
	PlayerID = attribute.Key("player.id")
)

var tracer = otel.Tracer(scope)

// Start starts a span.
func Start(ctx context.Context, name string, attributes ...attribute.KeyValue) (context.Context, trace.Span) {
	return tracer.Start(ctx, name, trace.WithAttributes(attributes...))
}

// End ends a span, as an error if err is not nil.
func End(span trace.Span, err error) {
	if err != nil {
		span.SetStatus(codes.Error, err.Error())
	}
	span.End()
}

// Mark records something that took no time as a span, so that it can be queried like the rest.
func Mark(ctx context.Context, name string, err error, attributes ...attribute.KeyValue) {
	_, span := Start(ctx, name, attributes...)
	End(span, err)
}

// StateChanged records a table's transition or, with an error, an illegal attempt at one.
func StateChanged(ctx context.Context, tableID, from, to, reason string, illegal error) {
	Mark(ctx, "table.state_changed", illegal,
		TableID.String(tableID), attribute.String("from", from), attribute.String("to", to), attribute.String("reason", reason))
	if illegal == nil {
		Transitions.Add(ctx, 1, metric.WithAttributes(attribute.String("to", to)))
	}
}

// Carrier is a trace context that can be stored.
type Carrier = propagation.MapCarrier

// Pack returns the trace context of ctx.
func Pack(ctx context.Context) Carrier {
	carrier := Carrier{}
	otel.GetTextMapPropagator().Inject(ctx, carrier)
	return carrier
}

// Unpack continues a packed trace.
func Unpack(ctx context.Context, carrier Carrier) context.Context {
	return otel.GetTextMapPropagator().Extract(ctx, carrier)
}
