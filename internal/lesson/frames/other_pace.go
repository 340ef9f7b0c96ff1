package frames

import (
	"fmt"
	"strings"
)

// findOtherPace looks for frames that are all right generations, but not the ones that their numbers say.
func (e *evidence) findOtherPace() findings {
	most := min(max(1<<30/e.start.area(), 4), 1000) // generations between two frames
	var distances []int64
	for index := 1; index < len(e.frames); index++ {
		distance, ok := e.apart(index), true
		if !e.frames[index].equal(e.wanted[index]) {
			distance, ok = e.steps.distance(e.frames[index-1], e.frames[index], most)
		}
		if !ok {
			return nil
		}
		distances = append(distances, distance)
	}
	usual := distances[e.firstWrong-1]
	for index := 1; index < len(e.frames); index++ { // a pattern that has settled fits many distances
		if !e.steps.after(e.frames[index-1], usual).equal(e.frames[index]) {
			shown := strings.Trim(fmt.Sprint(distances[e.firstWrong-1:min(e.firstWrong+5, len(distances))]), "[]")
			return findings{{name: miscounted, what: fmt.Sprintf("each frame is a right generation, but not the one that its number says: "+
				"from %s on, the steps from frame to frame are %s", e.files[e.firstWrong-1].name, strings.ReplaceAll(shown, " ", ", "))}}
		}
	}
	if usual == 0 {
		return findings{{name: notInPlace}}
	}
	return findings{{name: miscounted, what: "the frames are right, but " + generationsInWords(usual) + " apart",
		cure: fmt.Sprintf("If that is meant, number them 0, 1, 2 and add --every %d.", usual)}}
}
