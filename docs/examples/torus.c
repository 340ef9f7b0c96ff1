// Conway's Life on a torus, in blocks over MPI ranks and in rows over OpenMP threads.
//
//   mpicc -O3 -fopenmp torus.c -o torus
//   mpirun -n 4 ./torus [-i START.pbm] [-o LAST.pbm] [-f 'out/%04d.pgm'] [-e EVERY] [-c COLUMNS] WIDTH HEIGHT GENERATIONS
//
// Without -i the start is a soup, which is the same for any number of ranks. -f writes every generation, or with -e
// every so many. -c sets the number of blocks side by side: 1 gives strips of rows.
//
// Compile with -DFAULT=NO_CORNERS, or another name below, to see what `life check` says of that mistake.

#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum fault {
    NONE,
    NO_HALO,      // the halos are never exchanged
    STALE_HALO,   // they are exchanged only once
    OWN_HALO,     // each block wraps around on itself
    SWAPPED_HALO, // opposite halos change places
    NO_CORNERS,   // the corners of the halo are not sent
    NOT_WRAPPED,  // the grid of ranks is not periodic
    OVERWRITTEN,  // the new cells go into the array that is being read
};

#ifndef FAULT
#define FAULT NONE
#endif

typedef unsigned char cell; // 1 if it is alive, and else 0

// A block is one rank's part of the board. Its arrays have a halo: a ring of cells that belong to its neighbours.
struct block {
    int top, left, height, width;
    cell *now, *next;
};

static int width, height; // of the whole board
static MPI_Comm grid;
static int rank, ranks, grid_size[2]; // rows and columns of ranks

static void fail(const char *subject, const char *problem) {
    fprintf(stderr, "torus: %s: %s\n", subject, problem);
    MPI_Abort(MPI_COMM_WORLD, 1);
}

static cell *dead_cells(size_t count) {
    cell *cells = calloc(count, 1);
    if (!cells) fail("the board", "out of memory");
    return cells;
}

// at returns a cell of one of a block's arrays. Rows -1 and b->height are halo, and so are those columns.
static cell *at(const struct block *b, cell *cells, int y, int x) {
    return cells + (size_t)(y + 1) * (b->width + 2) + x + 1;
}

// block_of returns the place and the size of a rank's block. The sizes differ by one at most.
static struct block block_of(int owner) {
    int place[2];
    MPI_Cart_coords(grid, owner, 2, place);
    struct block b = {0};
    b.top = (int64_t)height * place[0] / grid_size[0];
    b.left = (int64_t)width * place[1] / grid_size[1];
    b.height = (int64_t)height * (place[0] + 1) / grid_size[0] - b.top;
    b.width = (int64_t)width * (place[1] + 1) / grid_size[1] - b.left;
    return b;
}

// trade sends a block's first and last line to its two neighbours along an axis, and takes theirs into the halo.
static void trade(int axis, MPI_Datatype line, cell *halo_before, cell *first, cell *last, cell *halo_after) {
    int before, after;
    MPI_Cart_shift(grid, axis, 1, &before, &after);
    if (FAULT == OWN_HALO) before = after = rank;
    cell *from_after = FAULT == SWAPPED_HALO ? halo_before : halo_after;
    cell *from_before = FAULT == SWAPPED_HALO ? halo_after : halo_before;
    MPI_Sendrecv(first, 1, line, before, 0, from_after, 1, line, after, 0, grid, MPI_STATUS_IGNORE);
    MPI_Sendrecv(last, 1, line, after, 1, from_before, 1, line, before, 1, grid, MPI_STATUS_IGNORE);
    MPI_Type_free(&line);
}

// lattice returns a type for some rows of some cells, in a block's array. The caller frees it.
static MPI_Datatype lattice(const struct block *b, int rows, int columns) {
    MPI_Datatype type;
    MPI_Type_vector(rows, columns, b->width + 2, MPI_UNSIGNED_CHAR, &type);
    MPI_Type_commit(&type);
    return type;
}

// exchange fills the halo. The columns go first, so that the rows can take the corners along.
static void exchange(struct block *b) {
    int h = b->height, w = b->width;
    cell *c = b->now;
    trade(1, lattice(b, h, 1), at(b, c, 0, -1), at(b, c, 0, 0), at(b, c, 0, w - 1), at(b, c, 0, w));
    int x = FAULT == NO_CORNERS ? 0 : -1;
    trade(0, lattice(b, 1, w - 2 * x), at(b, c, -1, x), at(b, c, 0, x), at(b, c, h - 1, x), at(b, c, h, x));
}

static void step(struct block *b) {
    cell *result = FAULT == OVERWRITTEN ? b->now : b->next;
    int w = b->width;
#pragma omp parallel for
    for (int y = 0; y < b->height; y++) {
        const cell *above = at(b, b->now, y - 1, 0), *row = at(b, b->now, y, 0), *below = at(b, b->now, y + 1, 0);
        cell *out = at(b, result, y, 0);
        for (int x = 0; x < w; x++) {
            cell n = above[x - 1] + above[x] + above[x + 1] + row[x - 1] + row[x + 1] + below[x - 1] + below[x] + below[x + 1];
            out[x] = (n == 3) | ((n == 2) & row[x]);
        }
    }
    if (FAULT != OVERWRITTEN) {
        b->next = b->now;
        b->now = result;
    }
}

// sow makes 37% of the cells alive, by a hash of their place on the board.
static void sow(struct block *b) {
    for (int y = 0; y < b->height; y++) {
        for (int x = 0; x < b->width; x++) {
            uint64_t hash = ((uint64_t)(b->top + y) * width + b->left + x + 1) * 0x9e3779b97f4a7c15u;
            hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15u;
            *at(b, b->now, y, x) = (hash >> 32) % 100 < 37;
        }
    }
}

// load takes a block's cells from a raw PBM image with no comments, in which black is alive.
static void load(struct block *b, const char *name) {
    FILE *file = fopen(name, "rb");
    int w, h;
    if (!file) fail(name, "cannot be opened");
    if (fscanf(file, "P4 %d %d%*c", &w, &h) != 2) fail(name, "expected a raw PBM image with no comments");
    if (w != width || h != height) fail(name, "its size is not the board's");
    size_t row_bytes = (width + 7) / 8;
    cell *row = dead_cells(row_bytes);
    fseek(file, b->top * row_bytes, SEEK_CUR);
    for (int y = 0; y < b->height; y++) {
        if (fread(row, 1, row_bytes, file) != row_bytes) fail(name, "it is cut short");
        for (int x = b->left; x < b->left + b->width; x++) *at(b, b->now, y, x - b->left) = row[x / 8] >> (7 - x % 8) & 1;
    }
    free(row);
    fclose(file);
}

// gather returns the whole board on rank 0, which must free it, and NULL on the others.
static cell *gather(struct block *b) {
    MPI_Datatype inside = lattice(b, b->height, b->width);
    MPI_Request sent;
    MPI_Isend(at(b, b->now, 0, 0), 1, inside, 0, 2, grid, &sent);
    cell *board = rank == 0 ? dead_cells((size_t)width * height) : NULL;
    for (int owner = 0; board && owner < ranks; owner++) {
        struct block part = block_of(owner);
        MPI_Datatype place;
        MPI_Type_vector(part.height, part.width, width, MPI_UNSIGNED_CHAR, &place);
        MPI_Type_commit(&place);
        MPI_Recv(board + (size_t)part.top * width + part.left, 1, place, owner, 2, grid, MPI_STATUS_IGNORE);
        MPI_Type_free(&place);
    }
    MPI_Wait(&sent, MPI_STATUS_IGNORE);
    MPI_Type_free(&inside);
    return board;
}

// save writes the board as a PBM image if the name ends in .pbm, and else as a PGM image. Black is alive.
static void save(struct block *b, const char *name) {
    cell *board = gather(b);
    if (!board) return;
    FILE *file = fopen(name, "wb");
    if (!file) fail(name, "cannot be written; is its folder there?");
    const char *ending = strrchr(name, '.');
    int is_pbm = ending && strcmp(ending, ".pbm") == 0;
    fprintf(file, is_pbm ? "P4\n%d %d\n" : "P5\n%d %d\n255\n", width, height);
    size_t row_bytes = is_pbm ? (width + 7) / 8 : width;
    cell *pixels = dead_cells(row_bytes);
    for (int y = 0; y < height; y++) {
        const cell *row = board + (size_t)y * width;
        memset(pixels, 0, row_bytes);
        for (int x = 0; x < width; x++) {
            if (is_pbm) pixels[x / 8] |= row[x] << (7 - x % 8);
            else pixels[x] = row[x] ? 0 : 255;
        }
        if (fwrite(pixels, 1, row_bytes, file) != row_bytes) fail(name, "cannot be written");
    }
    if (fclose(file) != 0) fail(name, "cannot be written");
    free(pixels);
    free(board);
}

int main(int argc, char **argv) {
    int threading;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    const char *usage = "[-i START.pbm] [-o LAST.pbm] [-f 'out/%04d.pgm'] [-e EVERY] [-c COLUMNS] WIDTH HEIGHT GENERATIONS";
    const char *start = NULL, *last = NULL, *frames = NULL;
    int every = 1;
    for (int option; (option = getopt(argc, argv, "i:o:f:e:c:")) != -1;) {
        if (option == 'i') start = optarg;
        else if (option == 'o') last = optarg;
        else if (option == 'f') frames = optarg;
        else if (option == 'e') every = atoi(optarg);
        else if (option == 'c') grid_size[1] = atoi(optarg);
        else fail("usage", usage);
    }
    if (argc - optind != 3 || every < 1) fail("usage", usage);
    width = atoi(argv[optind]);
    height = atoi(argv[optind + 1]);
    int generations = atoi(argv[optind + 2]);

    int periodic[2] = {FAULT != NOT_WRAPPED, FAULT != NOT_WRAPPED};
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Dims_create(ranks, 2, grid_size);
    if (height < grid_size[0] || width < grid_size[1]) fail("the board", "it is too small for so many ranks");
    MPI_Cart_create(MPI_COMM_WORLD, 2, grid_size, periodic, 0, &grid);
    MPI_Comm_rank(grid, &rank);

    struct block b = block_of(rank);
    b.now = dead_cells((size_t)(b.height + 2) * (b.width + 2));
    b.next = dead_cells((size_t)(b.height + 2) * (b.width + 2));
    if (start) load(&b, start);
    else sow(&b);

    for (int generation = 0;; generation++) {
        if (frames && generation % every == 0) {
            char name[4096];
            snprintf(name, sizeof name, frames, generation);
            save(&b, name);
        }
        if (generation >= generations) break;
        int forgets = FAULT == NO_HALO || (FAULT == STALE_HALO && generation > 0);
        if (!forgets) exchange(&b);
        step(&b);
    }
    if (last) save(&b, last);

    free(b.now);
    free(b.next);
    MPI_Finalize();
    return 0;
}
