package polynomial

// The grammar, by recursive descent:
//
//	polynomial = sum { (";" | ",") sum }
//	sum        = [sign] product { sign product }
//	product    = power { ["*" | "/"] power }
//	power      = (number | variable | "(" sum ")") [ "^" whole ]
//
// Every rule yields a sum of products. A linear sum stays whole, as one factor,
// and any other is multiplied out.

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// These limits keep the parsing of any text to a few seconds.
const (
	maxText   = 1 << 14
	maxTerms  = 1 << 12
	maxDegree = 32
	// maxWork bounds the products formed while multiplying out.
	maxWork = 1 << 16
)

var (
	tokenPattern = regexp.MustCompile(`(?s)(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|\pL[\pL\d_₀-₉]*|\*\*|[^\s\pZ]`)
	spellings    = map[string]string{"**": "^", "−": "-", "–": "-", "×": "*", "·": "*", ",": ";"}
)

type parser struct {
	text   string
	tokens [][]int // the start and end of each token not yet read
	work   int     // products formed so far
}

// Parse reads a polynomial such as "3*(x - 2y)^2 + z; x*y", whose components are
// separated by semicolons. It keeps a power of a linear form as it is, and
// rewrites a product of even degree as a sum of such powers.
func Parse(text string) (Polynomial, error) {
	if len(text) > maxText {
		return nil, fmt.Errorf("the polynomial is longer than the limit of %d bytes", maxText)
	}
	p := &parser{text: text, tokens: tokenPattern.FindAllStringIndex(text, -1)}
	var whole Polynomial
	for room := maxTerms; ; {
		products, err := p.sum()
		if err != nil {
			return nil, err
		}
		if p.peek() != "" && p.peek() != ";" {
			return nil, p.unexpected("an operator")
		}
		terms, err := p.rewrite(products, room)
		if err != nil {
			return nil, err
		}
		whole, room = append(whole, terms), room-len(terms)
		if !p.take(";") {
			return whole, nil
		}
	}
}

// rewrite turns products into at most room terms.
func (p *parser) rewrite(products []product, room int) ([]Term, error) {
	terms, weight := []Term{}, 0.0
	for _, q := range products {
		switch d := q.degree(); {
		case d == 0:
			return nil, p.errorAt(q.at, "Theorem 3.5 has no constant term; leave it out, or write it with a variable that is always 1")
		case d > 1 && d%2 == 1:
			return nil, p.errorAt(q.at, "this term has degree %d, and Theorem 3.5 takes only 1 and even degrees", d)
		case len(terms) == room || len(q.factors) > 1 && q.choices()/2 > float64(room-len(terms)):
			return nil, p.errorAt(q.at, "this makes more than the limit of %d terms", maxTerms)
		}
		for _, t := range q.terms() {
			terms, weight = append(terms, t), weight+t.Weight()
			if math.IsInf(weight, 0) || math.IsNaN(weight) {
				return nil, p.errorAt(q.at, "the numbers are too great; scale the variables")
			}
		}
	}
	return terms, nil
}

// at returns the place of the next token.
func (p *parser) at() int {
	if len(p.tokens) == 0 {
		return len(p.text)
	}
	return p.tokens[0][0]
}

// peek returns the next token, or "" at the end.
func (p *parser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	token := p.text[p.at():p.tokens[0][1]]
	if plain, ok := spellings[token]; ok {
		return plain
	}
	return token
}

func (p *parser) take(token string) bool {
	if p.peek() != token {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *parser) errorAt(at int, format string, args ...any) error {
	return fmt.Errorf("character %d: %s", 1+utf8.RuneCountInString(p.text[:at]), fmt.Sprintf(format, args...))
}

func (p *parser) unexpected(want string) error {
	switch token := p.peek(); {
	case token == "":
		return p.errorAt(p.at(), "want %s, but the text ends", want)
	case strings.ContainsAny(token, "⁰¹²³⁴⁵⁶⁷⁸⁹"):
		return p.errorAt(p.at(), "write a power with ^, as in x^2")
	default:
		return p.errorAt(p.at(), "want %s, not %q", want, token)
	}
}

func isVariable(token string) bool {
	r, _ := utf8.DecodeRuneInString(token)
	return unicode.IsLetter(r)
}

// sum parses a sum. It gathers the constants into one product, and the linear terms into another.
func (p *parser) sum() ([]product, error) {
	var sum []product
	constant, linear, form := product{at: -1}, product{at: -1, scale: 1}, Linear{}
	for first := true; first || p.peek() == "+" || p.peek() == "-"; first = false {
		sign := 1.0
		for p.peek() == "+" || p.peek() == "-" {
			if p.peek() == "-" {
				sign = -sign
			}
			p.take(p.peek())
		}
		products, err := p.product()
		if err != nil {
			return nil, err
		}
		for _, q := range products {
			q.scale *= sign
			switch q.degree() {
			case 0:
				constant = product{at: q.at, scale: constant.scale + q.scale}
			case 1:
				linear.at = q.at
				form.add(q.scale, q.factors[0].form)
			default:
				sum = append(sum, q)
			}
		}
	}
	if len(form) > 0 {
		linear.factors = []factor{{form, 1}}
		sum = append(sum, linear)
	}
	return slices.DeleteFunc(append(sum, constant), func(q product) bool { return q.scale == 0 }), nil
}

func (p *parser) product() ([]product, error) {
	start := p.at()
	left, err := p.power()
	for err == nil {
		divide := p.take("/")
		if !divide && !p.take("*") && p.peek() != "(" && !isVariable(p.peek()) {
			return left, nil
		}
		at := p.at()
		var right []product
		if right, err = p.power(); err != nil {
			break
		}
		if divide {
			if len(right) != 1 || right[0].degree() > 0 || right[0].scale == 0 {
				return nil, p.errorAt(at, "a polynomial may be divided only by a number other than 0")
			}
			right[0].scale = 1 / right[0].scale
		}
		left, err = p.multiply(start, left, right)
	}
	return nil, err
}

func (p *parser) multiply(at int, left, right []product) ([]product, error) {
	p.work += len(left) * len(right)
	if p.work > maxWork {
		return nil, p.errorAt(at, "this makes more than the limit of %d terms", maxTerms)
	}
	var products []product
	for _, a := range left {
		for _, b := range right {
			if a.degree()+b.degree() > maxDegree {
				return nil, p.errorAt(at, "the degree is above the limit of %d", maxDegree)
			}
			a.at = at
			products = append(products, a.times(b))
		}
	}
	return products, nil
}

func (p *parser) power() ([]product, error) {
	start := p.at()
	base, err := p.atom()
	if err != nil || !p.take("^") {
		return base, err
	}
	n, err := strconv.Atoi(p.peek())
	if err != nil || n > maxDegree {
		return nil, p.unexpected(fmt.Sprint("a whole power from 0 to ", maxDegree))
	}
	p.tokens = p.tokens[1:]
	result := []product{{at: start, scale: 1}}
	for range n {
		if result, err = p.multiply(start, result, base); err != nil {
			return nil, err
		}
	}
	return result, nil
}

func (p *parser) atom() ([]product, error) {
	at, token := p.at(), p.peek()
	switch {
	case p.take("("):
		sum, err := p.sum()
		if err == nil && !p.take(")") {
			return nil, p.unexpected(`")"`)
		}
		return sum, err
	case isVariable(token):
		p.take(token)
		if p.peek() == "(" && slices.Contains(functions, token) {
			return nil, p.errorAt(at, "%s is not a polynomial; give the terms of its Taylor series", token)
		}
		return []product{{at, 1, []factor{{Linear{token: 1}, 1}}}}, nil
	}
	number, err := strconv.ParseFloat(token, 64)
	if err != nil {
		return nil, p.unexpected(`a number, a variable or "("`)
	}
	p.take(token)
	return []product{{at: at, scale: number}}, nil
}

// functions holds names that are refused before a bracket, where they would be read as a variable times it.
var functions = []string{"abs", "cos", "cosh", "exp", "ln", "log", "max", "min", "pow", "relu", "sigmoid", "sin", "sinh", "sqrt", "sum", "tan", "tanh"}
