package main

import "slices"

const squareWords = 64

// terms returns the terms of the polynomial, where they lie in the constants.
func terms(constants string) []*value {
	values := make([]*value, termCount)
	for i := range values {
		values[i] = inMemory(constants, termsAt+i*constantBytes)
	}
	return values
}

// cached loads a value that is needed again later, if there is room to keep it.
func (b *block) cached(v *value) *value {
	if b.roomy() {
		return b.load(v)
	}
	return v
}

// parked returns a sum that is not needed for a long time. Where registers are short it waits on the stack.
func (b *block) parked(low, high *value) line {
	if b.roomy() {
		return line{low: low, high: high}
	}
	l := line{low: inMemory("SP", 0), high: inMemory("SP", b.vectorBytes())}
	b.store(l.low, low)
	b.store(l.high, high)
	return l
}

func (m machine) parkingBytes() int {
	if m.roomy() {
		return 0
	}
	return 2 * m.vectorBytes()
}

// rows writes the routine behind Kernel.Rows. It slides along each row, two vectors at a time. A line here is three
// cells one above the other.
func (a *assembler) rows(name string, c circuit) {
	size := a.vectorBytes()
	a.begin(name+"Rows", a.parkingBytes(), "cells *uint64", "rowBytes int", "rows int", "c *constants")
	up, rowBytes, rows, constants, mid, down, left := a.scalars[0], a.scalars[1], a.scalars[2], a.scalars[3], a.scalars[4], a.scalars[5], a.scalars[6]
	a.emit(a.useEdges(constants)...)
	a.emit(a.add(mid, up, rowBytes)...)
	a.emit(a.add(down, mid, rowBytes)...)

	// Carried along the row: the last line and the current one. Kept for its end: the line past the east edge.
	carried := variables(0, 5)
	last, current := line{low: carried[0], high: carried[1]}, line{carried[2], carried[3], carried[4]}
	var beyond line
	var kept []*value
	polynomial := terms(constants)
	if !a.roomy() {
		current.middle = inMemory(mid, 0)
	} else {
		kept = variables(len(carried), 2)
		for i, term := range polynomial {
			if c.readsTerms && i%4 != 0 && usesTerm(i) && len(kept) < 14 { // the others are loaded to start a sum
				polynomial[i] = &value{register: len(carried) + len(kept)}
				kept = append(kept, polynomial[i])
				a.move(polynomial[i].register, term)
			}
		}
	}
	lineAt := func(b *block, vector int) line {
		return b.line(inMemory(up, vector*size), b.cached(inMemory(mid, vector*size)), inMemory(down, vector*size))
	}
	advance := func(vectors int) {
		for _, pointer := range []string{up, mid, down} {
			a.emit(a.addConstant(pointer, pointer, vectors*size)...)
		}
	}
	// pair finishes the current vector and the next, whose east neighbour comes from after.
	pair := func(b *block, after func() line) (next, afterNext line) {
		next = lineAt(b, 1)
		finish := c.build(b, polynomial, current, next)
		b.store(inMemory(up, 0), finish(last, current.middle))
		afterNext = after()
		b.store(inMemory(up, size), finish(afterNext, next.middle))
		return next, afterNext
	}

	a.label("row")
	a.emit(a.add(left, down, rowBytes)...)
	b := a.block()
	end, start := b.line(inMemory(mid, -size), inMemory(down, -size), inMemory(left, -size)), lineAt(b, 0)
	results := []*value{b.do(opRotateUp, 0, end.low), b.do(opRotateUp, 0, end.high), start.low, start.high, start.middle}
	beyond = b.parked(b.do(opRotateDown, 0, start.low), b.do(opRotateDown, 0, start.high))
	if a.roomy() {
		results = slices.Concat(results, []*value{beyond.low, beyond.high}, kept[2:])
		beyond = line{low: kept[0], high: kept[1]}
	}
	b.end(slices.Concat(carried, kept), results)
	a.emit(a.addConstant(left, rowBytes, -2*size)...)
	a.emit(a.jumpIf("LE", left, "tail")...)

	a.label("pair")
	b = a.block()
	next, afterNext := pair(b, func() line { return lineAt(b, 2) })
	b.end(slices.Concat(carried, kept), append([]*value{next.low, next.high, afterNext.low, afterNext.high, afterNext.middle}, kept...))
	advance(2)
	a.emit(a.addConstant(left, left, -2*size)...)
	a.emit(a.jumpIf("GT", left, "pair")...)

	a.label("tail")
	a.emit(a.jumpIf("LT", left, "single")...)
	b = a.block()
	pair(b, func() line { return beyond })
	b.end(kept, kept)
	advance(2)
	a.emit("JMP next")

	a.label("single")
	b = a.block()
	b.store(inMemory(up, 0), c.build(b, polynomial, current, beyond)(last, current.middle))
	b.end(kept, kept)
	advance(1)

	a.label("next")
	a.emit(a.addConstant(rows, rows, -1)...)
	a.emit(a.jumpIf("GT", rows, "row")...)
	a.emit(a.leave()...)
}

// square writes the routine behind Kernel.Square. A line here is three cells side by side.
func (a *assembler) square(name string, c circuit) {
	a.begin(name+"Square", a.parkingBytes(), "dst *Square", "src *Square", "generations int", "c *constants")
	dst, src, generations, constants := a.scalars[0], a.scalars[1], a.scalars[2], a.scalars[3]
	count, size := squareWords/a.lanes, a.vectorBytes()
	var held []*value // the square, if it fits into the registers
	if count < a.registers/2 {
		held = variables(0, count)
		for i, v := range held {
			a.move(v.register, inMemory(src, i*size))
		}
	}

	a.label("generation")
	b := a.block()
	var results []*value
	lineAt := func(i int) line {
		cells := inMemory(src, i*size)
		if held != nil {
			cells = held[i]
		}
		loaded := b.load(cells)
		l := b.line(b.do(opShiftUp, 1, loaded), loaded, b.do(opShiftDown, 1, loaded))
		if !a.roomy() {
			l.middle = cells
		}
		return l
	}
	put := func(i int, cells *value) {
		if held != nil {
			results = append(results, cells)
		} else {
			b.store(inMemory(dst, i*size), cells)
		}
	}
	bottom, current := lineAt(count-1), lineAt(0)
	last := line{low: b.do(opLanesUp, 0, bottom.low), high: b.do(opLanesUp, 0, bottom.high)}
	beyond := b.parked(b.do(opLanesDown, 0, current.low), b.do(opLanesDown, 0, current.high))
	for i := 0; i < count; i += 2 {
		next, afterNext := bottom, beyond
		if i+2 < count || held == nil {
			next = lineAt(i + 1)
		}
		finish := c.build(b, terms(constants), current, next)
		put(i, finish(last, current.middle))
		if i+2 < count {
			afterNext = lineAt(i + 2)
		}
		put(i+1, finish(afterNext, next.middle))
		last, current = next, afterNext
	}
	b.end(held, results)
	if held == nil {
		a.emit(a.addConstant(src, dst, 0)...)
	}
	a.emit(a.addConstant(generations, generations, -1)...)
	a.emit(a.jumpIf("GT", generations, "generation")...)

	b = a.block()
	for i, v := range held {
		b.store(inMemory(dst, i*size), v)
	}
	b.end(nil, nil)
	a.emit(a.leave()...)
}

// diagram writes the interpreter of decision diagrams: for each choice, result = test ? then : otherwise.
func (a *assembler) diagram() {
	a.begin("diagram", 0, "slots *Square", "choices *choice", "count int")
	slots, choices, count, fields := a.scalars[0], a.scalars[1], a.scalars[2], a.scalars[3:7]

	a.label("choice")
	for i, register := range fields {
		a.emit(a.offsetFrom(register, address{choices, 4 * i}, slots)...)
	}
	b := a.block()
	for at := 0; at < 8*squareWords; at += a.vectorBytes() {
		result, test, then, otherwise := inMemory(fields[0], at), inMemory(fields[1], at), inMemory(fields[2], at), inMemory(fields[3], at)
		if a.ternary {
			b.store(result, b.gate(first&second|third&^first, test, then, otherwise))
		} else {
			otherwise = b.load(otherwise)
			b.store(result, b.xorAnd(otherwise, b.xor(otherwise, then), test))
		}
	}
	b.end(nil, nil)
	a.emit(a.addConstant(choices, choices, 16)...)
	a.emit(a.addConstant(count, count, -1)...)
	a.emit(a.jumpIf("GT", count, "choice")...)
	a.emit(a.leave()...)
}

// transpose writes the routine behind Set.Transpose: six rounds of swaps, three at a time on eight vectors.
func (a *assembler) transpose() {
	a.begin("transpose", 0, "matrix *uint64", "masks *[6]vector")
	matrix, masks, at, left := a.scalars[0], a.scalars[1], a.scalars[2], a.scalars[3]
	size := a.vectorBytes()
	for half, name := range []string{"near", "far"} {
		apart := 1 << (3 * half)
		a.emit(a.addConstant(at, matrix, 0)...)
		a.emit(a.set(left, 8)...)
		a.label(name)
		b := a.block()
		var rows [8]*value
		for i := range rows {
			rows[i] = b.load(inMemory(at, i*apart*size))
		}
		for round := range 3 {
			mask, shift := b.load(inMemory(masks, (3*half+round)*constantBytes)), apart<<round
			for i := range rows {
				if j := i | 1<<round; j != i {
					differ := b.and(b.xor(b.do(opShiftDown, shift, rows[i]), rows[j]), mask)
					rows[i], rows[j] = b.xor(rows[i], b.do(opShiftUp, shift, differ)), b.xor(rows[j], differ)
				}
			}
		}
		for i, row := range rows {
			b.store(inMemory(at, i*apart*size), row)
		}
		b.end(nil, nil)
		a.emit(a.addConstant(at, at, 8/apart*size)...)
		a.emit(a.addConstant(left, left, -1)...)
		a.emit(a.jumpIf("GT", left, name)...)
	}
	a.emit(a.leave()...)
}
