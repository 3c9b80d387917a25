package tournament

import "slices"

// standardWeights pay about the top seventh of a large field, each place in inverse proportion.
func standardWeights(entrants int) []int64 {
	switch {
	case entrants <= 4:
		return []int64{100}
	case entrants <= 6:
		return []int64{65, 35}
	case entrants < 27:
		return []int64{50, 30, 20}
	}
	weights := make([]int64, entrants*15/100)
	for i := range weights {
		weights[i] = 1_000_000 / int64(i+1)
	}
	return weights
}

// Prizes splits the entries by the weights of the places, or by standard ones if there are none.
// They add up exactly: odd chips go one each from the top, and the places that there are players
// for share the rest's part.
func Prizes(buyIn int64, entrants int, weights []int64) []int64 {
	if len(weights) == 0 {
		weights = standardWeights(entrants)
	}
	return split(buyIn*int64(entrants), weights[:min(len(weights), entrants)])
}

func split(chips int64, weights []int64) []int64 {
	shares, whole := make([]int64, len(weights)), sum(weights)
	for i, weight := range weights {
		shares[i] = chips * weight / whole
	}
	for i := range chips - sum(shares) {
		shares[i]++
	}
	return shares
}

func sum(amounts []int64) (total int64) {
	for _, amount := range amounts {
		total += amount
	}
	return total
}

// Bust is a player's exit. Equal ones tie.
type Bust struct {
	Heat       int64
	StartStack int64
}

// Finish is what an exit was worth.
type Finish struct {
	Place int
	Prize int64
}

// Finishes gives the place and prize of each bust, which are in the order of elimination. Players
// who tie have the best of their places, and share all of those places' prizes.
func Finishes(entrants int, prizes []int64, busts []Bust) []Finish {
	finishes := make([]Finish, len(busts))
	for first := 0; first < len(busts); {
		end := first + 1
		for end < len(busts) && busts[end] == busts[first] {
			end++
		}
		best, worst := entrants-end+1, entrants-first
		shared := sum(prizes[min(best-1, len(prizes)):min(worst, len(prizes))])
		for i, share := range split(shared, slices.Repeat([]int64{1}, end-first)) {
			finishes[end-1-i] = Finish{best, share}
		}
		first = end
	}
	return finishes
}
