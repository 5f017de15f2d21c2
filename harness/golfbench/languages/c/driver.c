/* Runs a C function. build.py describes it in signature.h, and links it with this file.

   A case is one argument list in a list. The judge has put its length after each list input. */

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

#include "crash.c"
#include "signature.h"

#ifndef MAP_32BIT
#define MAP_32BIT 0
#endif

enum { REQUESTS = 3, REPLIES = 4 };
enum { TRUTH, INT, STR, LIST }; /* The values of RETURNS. */
enum {
    ARENA_BYTES = 128 << 20,
    PADDING = 64,       /* Zero bytes after each string and list. */
    SPARE_ITEMS = 4096, /* Room for a result, beyond four times the size of the case. */
    /* A parameter that gets no input is the golfer's way to declare a local. A real caller leaves
       it holding anything, so it must not be a helpful zero. */
    JUNK = 0x5bd1e995,
};

#ifdef __SIZEOF_INT128__
typedef __int128 whole;
#else
typedef long long whole;
#endif

/* So many `stars` of pointer to a number of `size` bytes. */
struct type {
    int stars, size, real, is_signed;
    int bytewise; /* It takes a string as bytes, though it points to something wider. */
    int assigned; /* The code assigns to it: as a spare pointer it is a local, not a buffer. */
};

static const struct type parameters[ARITY + 1] = {PARAMETERS};
static const struct type result_type = RESULT;

typedef union {
    whole integer;
    double real;
    void *pointer;
} argument;

/* A case, ready to be passed. A string or list result is read from `output`, unless the function
   returns a pointer; `length` is the list's, or -1 if the function returns that. */
struct call {
    argument arguments[ARITY + 1];
    void *output;
    struct type output_type;
    long length;
};

static FILE *replies;

static void refuse(const char *reason) {
    fprintf(replies, "! %s\n", reason);
    fflush(replies);
    _exit(0);
}

/* Memory for arguments. It lies low, where a pointer survives being declared as an int. */

static char *arena;
static size_t used;

static void *allocate(size_t bytes) {
    char *block = arena + used;
    used += (bytes + PADDING + 15) & ~(size_t)15;
    if (used > ARENA_BYTES)
        refuse("its inputs are too large to pass");
    return memset(block, 0, arena + used - block);
}

static struct type item_of(struct type type) {
    if (type.stars)
        type.stars--;
    return type;
}

static size_t size_of(struct type type) {
    return type.stars ? sizeof(void *) : type.size;
}

static void store(void *place, struct type type, whole value) {
    if (!type.stars && type.real) {
        if (type.size == sizeof(float))
            *(float *)place = value;
        else if (type.size == sizeof(double))
            *(double *)place = value;
        else
            *(long double *)place = value;
    } else {
        memcpy(place, &value, size_of(type)); /* The low bytes come first. */
    }
}

static whole fetch(const void *place, struct type type) {
    size_t size = size_of(type);
    int negative = !type.stars && type.is_signed && ((const signed char *)place)[size - 1] < 0;
    whole value = -negative;
    memcpy(&value, place, size);
    return value;
}

static long double fetch_real(const void *place, struct type type) {
    if (type.size == sizeof(float))
        return *(const float *)place;
    return type.size == sizeof(double) ? *(const double *)place : *(const long double *)place;
}

/* Reading a case. The JSON is the judge's own, so it is trusted to be well formed. */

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

/* Writing a result, as JSON with each backslash doubled. */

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

/* Requests */

static char **lines;
static size_t line_count;
static struct call *calls; /* Every case at once, for timing. */
static char *pristine;     /* The arena as it was before any of those calls. */
static enum { UNKNOWN, NO, YES } mutates;

static void load(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file)
        refuse("its cases cannot be read");
    while (line_count)
        free(lines[--line_count]);
    char *line = NULL;
    for (size_t size, capacity = 0; getline(&line, &size, file) > 0; line = NULL) {
        if (line_count == capacity)
            lines = realloc(lines, (capacity = 2 * capacity + 64) * sizeof *lines);
        lines[line_count++] = line;
    }
    free(line);
    fclose(file);
    free(calls);
    calls = NULL;
    fputs("ready\n", replies);
}

static void run(void) {
    free(calls);
    calls = NULL;
    for (size_t index = 0; index < line_count; index++) {
        struct call call;
        used = 0;
        allocate(0); /* Zeros before the first argument too. */
        read_case(lines[index], &call);
        errno = 0;
        __auto_type result = CALL(call.arguments);
        fputs(RETURNS != TRUTH || result ? "1 " : "0 ", replies);
        write_result(&call, &result);
        putc('\n', replies);
        fflush(replies);
    }
}

static long long now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

/* The answer is in a unit of its own, so no call can be inlined, folded or dropped. */
static long long count_true(long long passes) {
#define STEP(offset) count += !!CALL(call[offset].arguments) | (RETURNS != TRUTH)
    const struct call *first = calls, *end = calls + line_count, *tail = end - line_count % 8;
    long long count = 0;
    while (passes--) {
        const struct call *call = first;
        for (; call != tail; call += 8)
            STEP(0), STEP(1), STEP(2), STEP(3), STEP(4), STEP(5), STEP(6), STEP(7);
        for (; call != end; call++)
            STEP(0);
    }
    return count;
}

static void measure(long long passes) {
    if (!calls) {
        calls = malloc(line_count * sizeof *calls);
        used = 0;
        allocate(0);
        for (size_t index = 0; index < line_count; index++)
            read_case(lines[index], &calls[index]);
        pristine = memcpy(realloc(pristine, used), arena, used);
        mutates = UNKNOWN;
    }
    long long elapsed = 0, count = 0;
    while (passes) {
        /* If it writes to its arguments, they are put back after each pass, off the clock. */
        long long together = mutates == NO ? passes : 1, start = now();
        count += count_true(together);
        elapsed += now() - start;
        passes -= together;
        if (mutates == UNKNOWN)
            mutates = memcmp(arena, pristine, used) ? YES : NO;
        if (mutates == YES)
            memcpy(arena, pristine, used);
    }
    fprintf(replies, "%lld %lld\n", elapsed, count);
}

int main(void) {
    FILE *requests = fdopen(REQUESTS, "r");
    replies = fdopen(REPLIES, "w");
    fcntl(REQUESTS, F_SETFD, FD_CLOEXEC);
    fcntl(REPLIES, F_SETFD, FD_CLOEXEC);
    arena = mmap(NULL, ARENA_BYTES, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0);
    if (arena == MAP_FAILED)
        refuse("out of memory");
    fputs("ready\n", replies);
    for (char request[256]; !fflush(replies) && fgets(request, sizeof request, requests);) {
        request[strcspn(request, "\n")] = 0;
        if (!strncmp(request, "load ", 5))
            load(request + 5);
        else if (!strncmp(request, "time ", 5))
            measure(atoll(request + 5));
        else
            run();
    }
    return 0;
}
