package runner

import (
	"strings"

	"github.com/life/life/internal/sys/lazy"
)

// A function may take the sizes of the board as well as the board. Only their names tell which is which.

var (
	columnsName = lazy.Regexp(`(?i)width|col|\b(w|nx)\b`)
	boardName   = lazy.Regexp(`(?i)\[|\b(board|grid|mat|matrix|cells|arr|b)\b`)
	// scriptParameters matches the function's name and three parameters, in Python or JavaScript.
	scriptParameters = lazy.Regexp(functionName + `\s*(?:[=:]\s*(?:function\s*\w*\s*)?)?\(\s*(?:self\s*,)?([^(),]+,[^(),]+,[^(),]+)\)\s*(?:[:{]|[-=]>)`)
)

// orderOf returns what each of three parameters gets, as a digit: 0 is the board, 1 its rows and 2 its columns.
func orderOf(parameters string) string {
	list := strings.Split(parameters, ",")
	if len(list) != 3 {
		return "012"
	}
	sizesFrom := func(first string) string {
		if columnsName().MatchString(first) {
			return "21"
		}
		return "12"
	}
	if boardName().MatchString(list[2]) && !boardName().MatchString(list[0]) {
		return sizesFrom(list[0]) + "0"
	}
	return "0" + sizesFrom(list[1])
}

// scriptOrder is [orderOf] for the first definition of the function in a script that has three parameters.
func scriptOrder(text string) string {
	parameters := ""
	if found := scriptParameters().FindStringSubmatch(text); found != nil {
		parameters = found[2]
	}
	return orderOf(parameters)
}
