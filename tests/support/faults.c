/* Preloaded into the service, between it and the kernel. It logs what is written to the data
 * folder, and makes the disk and the wall clock misbehave as the control file says. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static volatile struct { int64_t write_error, stalled, clock_offset_s; } *control;
static const char *folder;
static int log_file;

__attribute__((constructor)) static void begin(void)
{
    control = mmap(NULL, sizeof *control, PROT_READ, MAP_SHARED, open(getenv("FAULT_CONTROL"), O_RDONLY), 0);
    log_file = open(getenv("FAULT_LOG"), O_WRONLY | O_APPEND);
    folder = getenv("FAULT_FOLDER");
}

/* Fills `name` with the file's path, and says whether it is in the data folder. */
static int watched(int file, char name[512])
{
    char link[32];
    sprintf(link, "/proc/self/fd/%d", file);
    ssize_t length = readlink(link, name, 511);
    name[length < 0 ? 0 : length] = 0;
    return folder && !strncmp(name, folder, strlen(folder));
}

static void note(const char *act, const char *name, long at, const void *data, size_t size)
{
    char line[640];
    struct iovec parts[] = {{line, sprintf(line, "%s %s %ld %zu\n", act, name, at, size)}, {(void *)data, size}};
    if (writev(log_file, parts, 2) < 0)
        abort();
}

static int refused(int file, long at, const void *data, size_t size)
{
    char name[512];
    if (!watched(file, name))
        return 0;
    if (control->write_error)
        return errno = control->write_error;
    note("write", name, at < 0 ? lseek(file, 0, SEEK_CUR) : at, data, size);
    return 0;
}

ssize_t pwrite64(int file, const void *data, size_t size, off64_t at)
{
    return refused(file, at, data, size) ? -1 : REAL(pwrite64)(file, data, size, at);
}

ssize_t write(int file, const void *data, size_t size)
{
    return refused(file, -1, data, size) ? -1 : REAL(write)(file, data, size);
}

int fsync(int file)
{
    char name[512];
    if (watched(file, name)) {
        while (control->stalled)
            usleep(1000);
        note("sync", name, 0, "", 0);
    }
    return REAL(fsync)(file);
}

int fdatasync(int file)
{
    return fsync(file);
}

int rename(const char *from, const char *to)
{
    if (!strncmp(to, folder, strlen(folder)))
        note("rename", from, 0, to, strlen(to));
    return REAL(rename)(from, to);
}

int clock_gettime(clockid_t clock, struct timespec *now)
{
    static int (*real)(clockid_t, struct timespec *);
    if (!real)
        real = REAL(clock_gettime);
    int result = real(clock, now);
    if (clock == CLOCK_REALTIME && control)
        now->tv_sec += control->clock_offset_s;
    return result;
}
