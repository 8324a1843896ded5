/* Stands in for libFuzzer, under any compiler: gives a fuzzer each file named, once. */
#include "tests/fuzz/fuzz.h"

#include <sys/stat.h>

static void rerun(const char *path)
{
    FILE *file = fopen(path, "rb");
    struct stat status;
    if (!file || fstat(fileno(file), &status) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    /* Not a byte more, so that reading past the end is caught. */
    size_t size = status.st_size;
    uint8_t *data = malloc(size);
    REQUIRE(data && fread(data, 1, size, file) == size);
    fclose(file);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        rerun(argv[i]);
    return EXIT_SUCCESS;
}
