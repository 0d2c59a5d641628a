package theory_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/model/theory"
)

// score sums up the forecast's absolute errors.
type score struct {
	rows       int
	sum, worst float64
	worstFlags string
}

func (s *score) add(flags string, forecast, rate float64) {
	miss := math.Abs(forecast - rate)
	if s.rows, s.sum = s.rows+1, s.sum+miss; miss > s.worst {
		s.worst, s.worstFlags = miss, fmt.Sprintf("%.2f for %.2f at %s", forecast, rate, flags)
	}
}

func (s *score) require(t *testing.T, name string, most float64) {
	t.Helper()
	mean := s.sum / float64(s.rows)
	t.Logf("%s: mean error %.3f over %d settings; worst %s", name, mean, s.rows, s.worstFlags)
	if !(mean <= most) {
		t.Errorf("%s: the mean error is above %v", name, most)
	}
}

// readTable returns the rows of a CSV file, without its heading.
func readTable(t *testing.T, path string) [][]string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows[1:]
}

func parseNumber(t *testing.T, text string) float64 {
	t.Helper()
	v, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// scoreRates reads a table whose last two columns are flags and a recovery rate.
func scoreRates(t *testing.T, path string) (mle, all score) {
	for _, row := range readTable(t, path) {
		flags, rate := row[len(row)-2], parseNumber(t, row[len(row)-1])
		s := parse(t, flags)
		forecast := theory.Forecast(s)
		if all.add(flags, forecast, rate); s.Weights == model.MLE {
			mle.add(flags, forecast, rate)
		}
	}
	return mle, all
}

// Neither table was used to fit the forecast's constants. Run with -v for the figures.
func TestForecastError(t *testing.T) {
	for _, path := range []string{"testdata/published.csv", "testdata/simulated.csv"} {
		mle, all := scoreRates(t, path)
		mle.require(t, path+", mle", 0.05)
		all.require(t, path+", all", 0.07)
	}
}

// With hard evidence alone, a graph is recovered when no node lacks a certain link.
func TestForecastOfHardEvidenceCountsIsolatedNodes(t *testing.T) {
	for _, obs := range []float64{0.04, 0.05, 0.057, 0.07} {
		want := math.Exp(-600 * math.Pow(1-obs, 149))
		if got := theory.Forecast(parse(t, fmt.Sprint("--nodes 600 --size 150 --mu 1 --nu 0 --obs ", obs))); math.Abs(got-want) > 0.01 {
			t.Errorf("obs %v: got %.3f, want %.3f", obs, got, want)
		}
	}
}

func TestForecastIsForPSDOnlyButRegimesAreNot(t *testing.T) {
	const flags = "--nodes 200 --size 50 --mu 0.37 --nu 0.02 --program "
	psd, nuclear := parse(t, flags+"psd"), parse(t, flags+"nuclear")
	if !math.IsNaN(theory.Forecast(nuclear)) || theory.RegimeOf(nuclear) != theory.Possible || theory.RegimeOf(psd) != theory.Recovers {
		t.Errorf("nuclear: %v and %q; psd: %q", theory.Forecast(nuclear), theory.RegimeOf(nuclear), theory.RegimeOf(psd))
	}
}
