package world

import (
	"fmt"
	"slices"
	"strings"

	"github.com/likewise/likewise/program"
)

// Past these limits, an explanation only counts what is left, as a longer one is no easier to read than the program.
const (
	maxSentences = 4
	maxPhrases   = 6 // in one sentence
)

// Explain says what a program does in plain sentences, which are built from the
// phrases of its primitives: "Everything moves down twice, and the original stays too."
func Explain(p program.Program, primitives []Primitive) string {
	layers := layersOf(p)
	changed := slices.DeleteFunc(slices.Clone(layers), func(steps program.Program) bool { return len(steps) == 0 })
	switch {
	case len(layers) == 0:
		return "Everything is removed."
	case len(changed) == 0:
		return "Nothing changes."
	}
	sentences := sentencesOf(changed[:min(len(changed), maxSentences)], primitives)
	last := &sentences[len(sentences)-1]
	if more := len(changed) - len(sentences); more > 0 {
		*last += fmt.Sprintf(", and the program draws %d more", more)
	}
	if len(changed) < len(layers) {
		*last += ", and the original stays too"
	} else if subject, predicate := describe(changed[0], primitives); len(layers) == 1 && subject != everything {
		*last += ", and the rest is removed"
		if removed, ok := strings.CutPrefix(subject, AllExcept); ok && predicate == stays {
			*last = removed + " is removed"
		}
	}
	for i, sentence := range sentences {
		sentences[i] = strings.ToUpper(sentence[:1]) + sentence[1:] + "."
	}
	return strings.Join(sentences, " ")
}

// sentencesOf describes each layer. Of one that carries on from the last, it gives only the further steps.
func sentencesOf(layers []program.Program, primitives []Primitive) (sentences []string) {
	var previous program.Program
	for _, steps := range layers {
		subject, predicate := describe(steps, primitives)
		if done := len(previous); done > 0 && done < len(steps) && slices.Equal(steps[:done], previous) {
			if further, predicate := describe(steps[done:], primitives); further == everything {
				sentences, previous = append(sentences, "a copy of that then "+predicate), steps
				continue
			}
		}
		if len(sentences) > 0 && subject == everything {
			subject = "a copy of the original"
		}
		sentences, previous = append(sentences, subject+" "+predicate), steps
	}
	return sentences
}

// layersOf returns, for each out, the steps that memory has been through since it was the input.
func layersOf(p program.Program) (layers []program.Program) {
	start := 0
	steps := make(program.Program, 0, len(p))
	for _, word := range p {
		switch word {
		case program.Out:
			layers = append(layers, steps[start:])
		case program.Reset:
			start = len(steps)
		default:
			steps = append(steps, word)
		}
	}
	return layers
}

// AllExcept starts the phrase of a selector that drops what it picks.
const AllExcept = everything + " except "

const (
	everything = "everything"
	stays      = "stays as it is"
)

// describe says which objects some steps act on, and what becomes of them.
func describe(steps program.Program, primitives []Primitive) (subject, predicate string) {
	subject = everything
	var phrases []string
	for i := 0; i < len(steps); {
		times := 1
		for i+times < len(steps) && steps[i+times] == steps[i] {
			times++
		}
		phrase, selects := phraseOf(steps[i], primitives)
		switch {
		case selects && times == 1 && i == 0:
			subject = phrase
		case selects:
			phrases = append(phrases, "is cut down to "+phrase+repeated(times))
		default:
			phrases = append(phrases, phrase+repeated(times))
		}
		i += times
	}
	switch last := len(phrases) - 1; {
	case last < 0:
		return subject, stays
	case last == 0:
		return subject, phrases[0]
	case last >= maxPhrases:
		return subject, fmt.Sprintf("goes through %d steps", len(steps))
	default:
		return subject, strings.Join(phrases[:last], ", ") + " and " + phrases[last]
	}
}

func repeated(times int) string {
	switch times {
	case 1:
		return ""
	case 2:
		return " twice"
	}
	return fmt.Sprintf(" %d times", times)
}

// phraseOf returns the phrase of a word, and whether the word is a selector.
func phraseOf(word string, primitives []Primitive) (phrase string, selects bool) {
	verb, shape, _ := strings.Cut(word, "-")
	for _, name := range []string{word, verb + "-" + AnyShape} {
		i := slices.IndexFunc(primitives, func(p Primitive) bool { return p.Name == name })
		if i >= 0 && primitives[i].Phrase != "" {
			return strings.ReplaceAll(primitives[i].Phrase, AnyShape, shape), primitives[i].Family == "select"
		}
	}
	return fmt.Sprintf("is changed by %q", word), false
}
