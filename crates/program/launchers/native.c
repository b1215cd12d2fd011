/* Linked into a C or C++ program, in place of the library's clocks, pauses and sources of chance.
   The definitions are weak, so that a function of the program's own with the same name wins. */
#ifndef _WIN32
#include <regex.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>

#define WEAK __attribute__((weak))
#define SECOND 1000000000ULL
/* Each look moves the clock on, so that a loop which waits for it soon ends. */
#define TICK (SECOND / 1000)
/* A longer pause is real, to be seen as a hang. So are all once they add up to too much. */
#define LONGEST_SKIPPED (60 * SECOND)
#define SKIPPED_PER_RUN (36000 * SECOND)

extern char **environ;
typedef unsigned long long Number;

static Number state, start, elapsed, paused;
static int is_attached;

__attribute__((constructor(101))) static void prepare(void) {
    const char *seed = getenv("TICTACTOE_SEED"), *mode = getenv("TICTACTOE_MODE");
    is_attached = mode && strcmp(mode, "attached") == 0;
    state = seed ? strtoull(seed, NULL, 10) : 0;
    start = 1700000000 * SECOND + state % (10000000 * SECOND);
    /* A prompt then shows even where there is no terminal. */
    setvbuf(stdout, NULL, _IONBF, 0);
}

static void really_sleep(Number time) {
    struct timeval rest = {time / SECOND, time % SECOND / 1000};
    select(0, NULL, NULL, NULL, &rest);
}

static int pause_for(Number time) {
    elapsed += time;
    paused += time;
    if (is_attached || time >= LONGEST_SKIPPED || paused >= SKIPPED_PER_RUN) really_sleep(time);
    return 0;
}

static Number look(void) {
    elapsed += TICK;
    if (is_attached) really_sleep(TICK);
    return start + elapsed;
}

WEAK time_t time(time_t *result) {
    time_t now = look() / SECOND;
    if (result) *result = now;
    return now;
}

WEAK clock_t clock(void) { return (look() - start + start % SECOND) / (SECOND / CLOCKS_PER_SEC); }

WEAK int clock_gettime(clockid_t which, struct timespec *result) {
    Number now = look();
    result->tv_sec = now / SECOND;
    result->tv_nsec = now % SECOND;
    return 0;
}

WEAK int gettimeofday(struct timeval *result, void *zone) {
    Number now = look();
    result->tv_sec = now / SECOND;
    result->tv_usec = now % SECOND / 1000;
    return 0;
}

WEAK unsigned sleep(unsigned seconds) { return pause_for(seconds * SECOND); }

WEAK int usleep(unsigned microseconds) { return pause_for(microseconds * 1000ULL); }

WEAK int nanosleep(const struct timespec *time, struct timespec *rest) {
    return pause_for(time->tv_sec * SECOND + time->tv_nsec);
}

/* SplitMix64. */
static unsigned next_random(void) {
    Number mixed = state += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed >> 32;
}

WEAK unsigned arc4random(void) { return next_random(); }

WEAK unsigned arc4random_uniform(unsigned bound) { return bound ? next_random() % bound : 0; }

/* What std::random_device draws from, in libstdc++ and in libc++. */
WEAK unsigned _ZNSt13random_device9_M_getvalEv(void *device) { return next_random(); }

WEAK unsigned _ZNSt3__113random_deviceclEv(void *device) { return next_random(); }

WEAK char *getlogin(void) { return getenv("USER"); }

static int is_harmless(const char *command) {
    static regex_t harmless;
    static int is_compiled;
    const char *pattern = getenv("TICTACTOE_HARMLESS");
    if (pattern && !is_compiled) {
        is_compiled = regcomp(&harmless, pattern, REG_EXTENDED | REG_ICASE | REG_NOSUB) == 0;
    }
    return is_compiled && regexec(&harmless, command, 0, NULL, 0) == 0;
}

WEAK int system(const char *command) {
    char *words[] = {"sh", "-c", (char *)command, NULL};
    pid_t shell;
    int status = -1;
    if (!command) return 1;
    if (is_harmless(command)) {
        int clears = strstr(command, "cls") || strstr(command, "CLS") || strstr(command, "clear");
        if (is_attached && clears) fputs("\033[H\033[2J", stdout);
        return 0;
    }
    if (posix_spawn(&shell, "/bin/sh", NULL, NULL, words, environ) == 0) waitpid(shell, &status, 0);
    return status;
}
#endif
