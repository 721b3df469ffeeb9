// Prints the table of docs/sorting.md. Files after --inside are viewed from near their own eye.
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "sorting/yardstick.h"

int main(int count, char **arguments) {
    view_choice views = VIEWS_AROUND;
    puts("| File | Plain | Biased | Clusters biased | Import and compile |");
    for (int i = 1; i < count; i++) {
        if (strcmp(arguments[i], "--inside") == 0) {
            views = VIEWS_FROM_EYE;
            continue;
        }
        gtl_pack pack;
        clock_t start = clock();
        compiled_scene compiled = compile_file(arguments[i], &pack);
        double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        sorting_errors errors = measure_sorting(&pack, views);
        const gtl_cluster *clusters = gtl_pack_mesh_at(&pack, 0).clusters;
        unsigned biased = 0;
        for (uint32_t j = 0; j < pack.counts.clusters; j++) {
            biased += (clusters[j].flags & GTL_CLUSTER_NUDGED) != 0;
        }
        printf("| %s | %.2f%% | %.2f%% | %u of %u | %.2f s |\n", basename(arguments[i]),
               errors.plain, errors.biased, biased, pack.counts.clusters, seconds);
        compiled_scene_free(&compiled);
    }
    return 0;
}
