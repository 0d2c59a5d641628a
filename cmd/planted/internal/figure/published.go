package figure

import (
	_ "embed" // for the published rates
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/planted-explorer/planted/model"
)

// publishedCSV holds recovery rates read from the vector figures of the 2017
// paper, each of 100 trials. The solver never sees them.
//
//go:embed testdata/published.csv
var publishedCSV string

type publishedRate struct {
	figure  int // in the 2017 paper
	setting model.Setting
	rate    float64
}

var published = sync.OnceValue(func() []publishedRate {
	var rates []publishedRate
	for _, row := range must(csv.NewReader(strings.NewReader(publishedCSV)).ReadAll())[1:] {
		rates = append(rates, publishedRate{must(strconv.Atoi(row[0])), setting("%s", row[1]), must(strconv.ParseFloat(row[2], 64))})
	}
	return rates
})

// setting reads flags that are built into the program.
func setting(format string, values ...any) model.Setting {
	flags := map[string]string{}
	words := strings.Fields(fmt.Sprintf(format, values...))
	for i := 0; i < len(words); i += 2 {
		flags[strings.TrimPrefix(words[i], "--")] = words[i+1]
	}
	return must(model.Parse(flags))
}

// must is for what is built in, all of which the tests read.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
