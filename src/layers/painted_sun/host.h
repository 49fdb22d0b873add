/* Validates the order of the painted sun's elevation thresholds. */
#define OUT_OF_ORDER(low, high) #low " is above " #high "; lower the first or raise the second"

static const char *check_painted_sun_params(PaintedSunParams params) {
    if (params.horizon_cutoff > params.horizon_low) return OUT_OF_ORDER(horizon_cutoff, horizon_low);
    if (params.horizon_low > params.horizon_high) return OUT_OF_ORDER(horizon_low, horizon_high);
    if (params.horizon_high > params.peak_height) return OUT_OF_ORDER(horizon_high, peak_height);
    if (params.distortion_low > params.distortion_high) return OUT_OF_ORDER(distortion_low, distortion_high);
    return nullptr;
}
