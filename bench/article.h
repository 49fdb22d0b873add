/* Third-party reference shaders, used as baselines. They are read from `options.baseline_directory`, outside the
   repository. */
#ifndef WELKIN_BENCH_ARTICLE_H
#define WELKIN_BENCH_ARTICLE_H

#include "bench.h"

typedef enum Device { DEVICE_SOFTWARE, DEVICE_HARDWARE } Device;
typedef enum Stage { STAGE_FRAGMENT, STAGE_COMPUTE } Stage;

/* Returns the time to render PRESET.frag to RGBA8. Returns 0 and reports a skip if the shader or `device` is
   missing. */
double measure_reference_ms(const Workload *workload, Device device, Stage stage);
/* Like measure_reference_ms, for a shader that only stores a colour. */
double measure_store_shader_ms(const Workload *workload, Device device, Stage stage);
/* Returns the name of the device that those two functions last used, or "" before the first call. */
const char *get_last_device_name(void);

#endif
