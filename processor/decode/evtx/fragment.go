package evtx

// A templateUse is a template's id and offset in the chunk, and the place that it is used in.
type templateUse uint64

// enter makes the record ready for those of another chunk.
func (r *record) enter(chunk []byte) {
	r.chunk, r.outlineRoom = chunk, maxOutlineBytes
	if r.used == nil {
		r.used = map[templateUse]*template{}
	}
	clear(r.used)
}

// fragment reads the binary XML between two offsets into the event.
func (r *record) fragment(start, end int, p place, nesting int) error {
	if nesting > maxNesting {
		return errDeep
	}
	c := cursor{chunk: r.chunk, at: start, end: end}
	if start < end && r.chunk[start] == tokenFragment {
		c.take(4)
	}
	base := len(r.values)
	var t *template
	if c.at < end && r.chunk[c.at] == tokenInstance {
		t = r.definition(&c, p)
		r.readValues(&c)
	} else {
		t = r.compiled(c, p, true)
	}
	count := len(r.values) - base
	r.spend(max(t.pieces, count), t.bytes)
	switch {
	case c.err != nil:
		return c.err
	case t.err != nil:
		return t.err
	case t.values > count:
		return errBinXML
	case r.overspent():
		return errExpands
	}
	return r.run(t, base, nesting)
}

// definition follows an instance to its template, which stands right there on its first use in the chunk.
func (r *record) definition(c *cursor, p place) *template {
	const tokenAndVersion, link, guid = 2, 4, 16
	c.take(tokenAndVersion)
	id, at := c.number(4), min(c.number(4), chunkBytes)
	if at == c.at {
		c.take(link + guid)
		c.take(c.number(4))
	}
	use := templateUse(id)<<32 | templateUse(at)<<8 | templateUse(p)
	t, ok := r.used[use]
	if !ok {
		body := cursor{chunk: r.chunk, at: at, end: len(r.chunk)}
		body.take(link)
		if body.number(4) != id { // the GUID starts with it; otherwise the template was overwritten
			body.fail(errBinXML)
		}
		body.take(guid - 4)
		size := len(body.take(body.number(4)))
		if body.at, body.end = body.at-size, body.at; size == 0 || r.chunk[body.at] != tokenFragment {
			body.fail(errBinXML)
		}
		t = r.compiled(body, p, false)
		r.used[use] = t
	}
	return t
}

func (r *record) compiled(c cursor, p place, bare bool) *template {
	o := outliner{cursor: c, outline: append(r.outline[:0], byte(p)), room: r.outlineRoom, bare: bare, values: r.values, base: len(r.values)}
	o.run()
	r.outline, r.values = o.outline, o.values
	r.outlineRoom -= max(len(o.outline), c.end-c.at)
	if o.err == nil && r.outlineRoom < 0 {
		o.err = errOutlines
	}
	if o.err != nil {
		return &template{err: o.err}
	}
	return r.cache.get(o.outline)
}

// readValues notes where each value of an instance lies.
func (r *record) readValues(c *cursor) {
	specs := c.take(4 * c.number(4))
	at, values := c.at, r.values
	for ; len(specs) >= 4; specs = specs[4:] {
		size := u16(specs)
		values = append(values, value{int32(at), uint16(size), valueType(specs[2])})
		at += size
	}
	r.values = values
	c.take(at - c.at)
}

func (r *record) spend(steps, bytes int) { r.steps, r.bytes = r.steps+steps, r.bytes+bytes }

func (r *record) overspent() bool { return r.steps > maxSteps || r.bytes > maxExpandedBytes }
