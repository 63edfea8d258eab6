package aggregate

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/format/table"
)

// statisticPhrases has each statistic in words. Its field takes the place of OF, and what orders the objects that of BY.
var statisticPhrases = map[Statistic]string{
	Count:     "the number of objects",
	Share:     "the share of objects",
	Any:       "whether there is an object",
	Sum:       "the sum of OF",
	Mean:      "the mean of OF",
	Min:       "the least OF",
	Max:       "the greatest OF",
	Range:     "the range of OF",
	Deviation: "the standard deviation of OF",
	Median:    "the median of OF",
	Distinct:  "the number of different values of OF",
	First:     "the OF of the object with the least BY",
	Last:      "the OF of the object with the greatest BY",
}

// Phrase returns the aggregate in words, such as "the sum of distance where delay is over 15".
func (a *Aggregate) Phrase(schema setfile.Schema) string {
	of := a.Of.phrase(schema)
	if a.Times != nil {
		of += " × " + a.Times.phrase(schema)
	}
	text := strings.NewReplacer("OF", of, "BY", a.By.phrase(schema)).Replace(statisticPhrases[a.Statistic])
	joint := " where "
	for _, c := range a.Where {
		text, joint = text+joint+c.phrase(schema), " and "
	}
	if a.OrZero && a.Where != nil && a.Of != nil && a.Statistic != Sum {
		text += " (or 0 if there is none)"
	}
	return text
}

// Format returns a value of the aggregate as text.
func (a *Aggregate) Format(schema setfile.Schema, v float64) string {
	inUnits := []Statistic{Mean, Min, Max, Median, First, Last} // of the field itself
	if slices.Contains(inUnits, a.Statistic) && a.Times == nil && a.Of.Part == "" && schema.IsDate(a.Of.Feature) {
		return table.FormatDate(int64(v))
	}
	return setfile.Column{}.Format(v)
}

func (f *Field) phrase(schema setfile.Schema) string {
	switch {
	case f == nil:
		return ""
	case f.Part == "":
		return schema.FeatureName(f.Feature)
	case f.Part == Blank:
		return "blanks in " + schema.FeatureName(f.Feature)
	}
	return fmt.Sprintf("the %s of %s", f.Part, schema.FeatureName(f.Feature))
}

func (c Condition) phrase(schema setfile.Schema) string {
	verb, column := "is "+string(c.Test), schema.Features[c.Feature]
	if c.Test == Is || c.Test == IsNot {
		verb = string(c.Test)
	}
	value := column.Format(c.Value)
	switch {
	case c.Part == Blank && (c.Test == Is) == (c.Value == 1):
		return schema.FeatureName(c.Feature) + " is blank"
	case c.Part == Blank:
		return schema.FeatureName(c.Feature) + " is not blank"
	case value == "":
		value = "blank"
	case c.Part == "" && schema.IsDate(c.Feature):
		value = table.FormatDate(int64(c.Value))
	case c.Part == Weekday && c.Value == math.Round(c.Value):
		value += fmt.Sprintf(" (%v)", time.Weekday(int(c.Value)%7))
	}
	return fmt.Sprint(c.Field.phrase(schema), " ", verb, " ", value)
}
