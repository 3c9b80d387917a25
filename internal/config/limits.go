package config

import "errors"

// Limits bound how much of a gateway its callers can take up. 0 is no limit.
type Limits struct {
	MaxSockets        int `env:"PITBOSS_MAX_SOCKETS" default:"0" help:"Sockets and spectators' streams at which newcomers are refused. 0 is no limit."`
	SocketsPerAddress int `env:"PITBOSS_SOCKETS_PER_ADDRESS" default:"200" help:"Sockets at which an address gets no more, except for seated players. 0 is no limit."`
	StreamsPerAddress int `env:"PITBOSS_STREAMS_PER_ADDRESS" default:"50" help:"Spectators' streams that an address may have open. 0 is no limit."`
}

// Check refuses limits that make no sense.
func (l *Limits) Check() error {
	if min(l.MaxSockets, l.SocketsPerAddress, l.StreamsPerAddress) < 0 {
		return errors.New("PITBOSS_MAX_SOCKETS, PITBOSS_SOCKETS_PER_ADDRESS and PITBOSS_STREAMS_PER_ADDRESS must be 0 or more")
	}
	return nil
}
