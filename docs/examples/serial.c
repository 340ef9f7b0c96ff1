// Conway's Life on a torus, in the plainest way: a first version, before any thread or rank.
//
//   cc -O2 serial.c -o serial
//   mkdir -p out && ./serial WIDTH HEIGHT GENERATIONS
//
// It starts from a soup, and writes each generation to out/0000.pgm, out/0001.pgm and so on.

#include <stdio.h>
#include <stdlib.h>

static int width, height;

// save writes a PGM image: a header of text, and then a byte for each cell, row by row. Black is alive.
static void save(const char *board, int generation) {
    char name[32];
    snprintf(name, sizeof name, "out/%04d.pgm", generation);
    FILE *file = fopen(name, "wb");
    if (file) {
        fprintf(file, "P5\n%d %d\n255\n", width, height);
        for (int i = 0; i < width * height; i++) fputc(board[i] ? 0 : 255, file);
    }
    if (!file || fclose(file) != 0) {
        perror(name);
        exit(1);
    }
}

static void step(const char *now, char *next) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int is_alive = now[y * width + x], neighbours = -is_alive;
            for (int dy = -1; dy <= 1; dy++) {
                for (int dx = -1; dx <= 1; dx++) neighbours += now[(y + dy + height) % height * width + (x + dx + width) % width];
            }
            next[y * width + x] = neighbours == 3 || (neighbours == 2 && is_alive);
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fprintf(stderr, "usage: serial WIDTH HEIGHT GENERATIONS\n");
        return 2;
    }
    width = atoi(argv[1]);
    height = atoi(argv[2]);
    char *now = calloc(width, height), *next = calloc(width, height);
    if (!now || !next) {
        perror("the board");
        return 1;
    }
    for (int i = 0; i < width * height; i++) now[i] = rand() % 100 < 37;
    save(now, 0);
    for (int generation = 1; generation <= atoi(argv[3]); generation++) {
        step(now, next);
        char *old = now;
        now = next;
        next = old;
        save(now, generation);
    }
    free(now);
    free(next);
    return 0;
}
