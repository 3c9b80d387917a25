package main

import (
	"context"
	"fmt"
	"log"

	"github.com/pitboss-poker/pitboss/client"
)

func decide(_ context.Context, turn *client.Turn) client.Move {
	if turn.HoleCards[0][0] == turn.HoleCards[1][0] { // a pocket pair
		return turn.RaiseTo(turn.Pot)
	}
	if turn.ToCall <= turn.Pot/4 {
		return turn.CheckOrCall()
	}
	return turn.Fold()
}

func main() {
	c, err := client.New("http://127.0.0.1:8080", "your API key")
	if err != nil {
		log.Fatal(err)
	}
	result, err := c.Play(context.Background(), client.Bot{Decide: decide, Hands: 100})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+d chips in %d hands\n", result.Net, result.Hands)
}
