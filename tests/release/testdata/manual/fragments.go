// The two functions that this program runs are fragments of the manual, with nothing changed inside.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/pitboss-poker/pitboss/client"
	"github.com/pitboss-poker/pitboss/protocol"
)

func host(ctx context.Context, c *client.Client) {
	table, err := c.CreateTable(ctx, protocol.NewTable{
		Name: "Friday", Seats: 6, SmallBlind: 5, BigBlind: 10, MinBuyIn: 200, MaxBuyIn: 2000,
	})
	if err != nil {
		log.Fatal(err)
	}
	result, err := c.Play(ctx, client.Bot{
		Decide:  decide,
		Seating: client.Hosted{TableID: table.TableID, BuyIn: 1000, TopUpBelow: 500},
	})
	log.Fatal(result, err)
}

func watch(ctx context.Context, tableID string) {
	err := client.Watch(ctx, "http://127.0.0.1:8080", tableID, func(m protocol.Message) {
		if result, ok := m.(*protocol.HandResult); ok {
			fmt.Println(result.Board, result.FinalStacks)
		}
	})
	log.Fatal(err)
}

func decide(_ context.Context, turn *client.Turn) client.Move { return turn.CheckOrCall() }

func main() {
	if os.Args[1] == "watch" {
		watch(context.Background(), os.Args[2])
	}
	c, err := client.New("http://127.0.0.1:8080", os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	host(context.Background(), c)
}
