/* Part of driver.c: writing a result, as JSON with each backslash doubled. */

static void write_whole(whole value) {
    if (value / 10)
        write_whole(value / 10);
    else if (value < 0)
        putc('-', replies);
    putc('0' + abs((int)(value % 10)), replies);
}

static void write_string(const char *text, struct type type) {
    struct type item = character_of(type);
    putc('"', replies);
    for (unsigned code; (code = fetch(text, item)); text += item.size) {
        if (code < ' ' || code == '"' || code == '\\' || (item.size > 1 && code > 0x7f)) {
            if (code > 0xffff) {
                fprintf(replies, "\\\\u%04x", 0xd7c0 + (code >> 10));
                code = 0xdc00 + (code & 0x3ff);
            }
            fprintf(replies, "\\\\u%04x", code);
        } else {
            putc(code, replies);
        }
    }
    putc('"', replies);
}

static void write_value(const void *place, struct type type);

/* A negative `length` means that the list ends at a zero. */
static void write_list(const char *list, struct type type, long length) {
    struct type item = item_of(type);
    putc('[', replies);
    for (long index = 0; index != length; index++, list += size_of(item)) {
        if (length < 0 && !fetch(list, item))
            break;
        if (index)
            putc(',', replies);
        write_value(list, item);
    }
    putc(']', replies);
}

static void write_value(const void *place, struct type type) {
    if (!type.stars && type.real)
        fprintf(replies, "%.21Lg", fetch_real(place, type));
    else if (!type.stars)
        write_whole(fetch(place, type));
    else if (!*(void **)place)
        fputs("NULL", replies);
    else if (RETURNS == TRUTH || RETURNS == INT) /* It need not point to anything. */
        fputs("a pointer", replies);
    else if (type.stars == 1 && type.size == 1)
        write_string(*(void **)place, type);
    else
        write_list(*(void **)place, type, -1);
}

static void write_result(const struct call *call, const void *result) {
    void *returned = result_type.stars ? *(void **)result : NULL;
    void *output = result_type.stars ? returned : call->output;
    struct type type = output == call->output ? call->output_type : result_type;
    if (RETURNS == TRUTH || RETURNS == INT || !output) {
        write_value(result, result_type);
    } else if (RETURNS == STR) {
        write_string(output, type);
    } else if (call->length >= 0 || returned) {
        write_list(output, type, output == call->output ? call->length : -1);
    } else {
        whole length = fetch(result, result_type);
        if (length >= 0 && length <= (whole)room)
            write_list(output, type, length);
        else
            fputs("no length for its list", replies);
    }
}
