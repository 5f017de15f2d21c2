/* Part of driver.c: reading a case, which is one argument list in a list. The judge has put its
   length after each list input. The JSON is the judge's own, so it is trusted to be well formed. */

static const char *cursor;
static size_t room; /* Spare items after an input, which may be turned into the result. */

static const char *string_end(const char *text) {
    for (text++; *text != '"'; text++)
        text += *text == '\\';
    return text + 1;
}

/* How many items the list at `text` has. */
static long count_items(const char *text) {
    long items = text[1] != ']';
    int depth = 0;
    do {
        depth += (*text == '[') - (*text == ']');
        items += depth == 1 && *text == ',';
        text = *text == '"' ? string_end(text) : text + 1;
    } while (depth);
    return items;
}

/* The next byte of a string, or its next code point. */
static long read_character(int wide) {
    long code = (unsigned char)*cursor++;
    if (code == '\\') {
        static const char letters[] = "bfnrt", controls[] = "\b\f\n\r\t";
        const char *letter = strchr(letters, code = *cursor++);
        if (code != 'u')
            return letter ? controls[letter - letters] : code;
        char digits[] = {cursor[0], cursor[1], cursor[2], cursor[3], 0};
        cursor += 4;
        return strtol(digits, NULL, 16);
    }
    if (wide && code >= 0xc0) {
        int more = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : 1;
        for (code &= 0x3f >> more; more--;)
            code = code << 6 | (*cursor++ & 0x3f);
    }
    return code;
}

static struct type character_of(struct type type) {
    struct type byte = {.size = 1};
    return type.stars != 1 || type.bytewise || type.size == 1 ? byte : item_of(type);
}

static void *read_string(struct type type, size_t spare) {
    struct type item = character_of(type);
    const char *end = string_end(cursor++) - 1;
    char *text = allocate((end - cursor + spare) * item.size);
    for (char *place = text; cursor < end; place += item.size) {
        if (item.size == 1 && *cursor != '\\')
            *place = *cursor++;
        else
            store(place, item, read_character(item.size > 1));
    }
    cursor++;
    return text;
}

static whole read_number(void) {
    whole value = *cursor == 't';
    int negative = *cursor == '-';
    for (; *cursor != ',' && *cursor != ']'; cursor++)
        if (*cursor >= '0' && *cursor <= '9')
            value = value * 10 + (*cursor - '0');
    return negative ? -value : value;
}

/* A number, or the address of a string or a list that is laid out as `type` points to. */
static whole read_value(struct type type, size_t spare) {
    if (*cursor == '"')
        return (size_t)read_string(type, spare);
    if (*cursor != '[')
        return read_number();
    struct type item = item_of(type);
    long length = count_items(cursor++);
    char *list = allocate((length + spare) * size_of(item));
    for (long index = 0; index < length; index++) {
        store(list + index * size_of(item), item, read_value(item, 0));
        cursor += *cursor == ',';
    }
    cursor++;
    return (size_t)list;
}

static void pass(struct call *call, int index, whole value) {
    if (parameters[index].real && !parameters[index].stars)
        call->arguments[index].real = value;
    else
        call->arguments[index].integer = value;
}

static void read_case(const char *line, struct call *call) {
    int index = 0;
    room = RETURNS == STR || RETURNS == LIST ? 4 * strlen(line) + SPARE_ITEMS : 0;
    memset(call, 0, sizeof *call);
    for (cursor = line + 2; index < ARITY && cursor[-1] != ']'; cursor++, index++) {
        char first = *cursor;
        long length = first == '[' ? count_items(cursor) : 0;
        /* f(n, a) takes the length before the list. */
        int swapped = first == '[' && !parameters[index].stars && parameters[index + 1].stars;
        struct type type = parameters[index + swapped];
        whole value = read_value(type, room);
        pass(call, index + swapped, value);
        if (swapped && *cursor == ',' && strtol(cursor + 1, NULL, 10) == length) {
            cursor++;
            pass(call, index++, read_value(type, 0));
        } else if (swapped) {
            pass(call, index, value);
        }
        if (!call->output && first == (RETURNS == STR ? '"' : '[')) {
            call->output = (void *)(size_t)value;
            call->output_type = type;
            call->length = length;
        }
    }
    for (int buffered = 0; index < ARITY; index++) {
        struct type type = parameters[index];
        pass(call, index, JUNK);
        if (room && type.stars == 1 && !type.assigned && !buffered++) {
            call->output = call->arguments[index].pointer = allocate(room * type.size);
            call->output_type = type;
            call->length = -1;
        }
    }
}
