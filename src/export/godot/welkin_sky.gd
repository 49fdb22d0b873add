@tool
extends "welkin_player.gd"
## A Welkin sky, which drives its WorldEnvironment, its Sun and Moon, and the colour of the fog.

## The time of day has passed a whole hour.
signal hour_changed(hour: int)
## The time of day has passed midnight.
signal day_changed(day: int)

const Ephemeris := preload("welkin_almanac.gd")
const LightProbe := preload("welkin_meter.gd")
const CLOCK_PROPERTIES: Array[String] = ["time_of_day", "day", "time_lapse", "latitude"]
const HOURS_PER_DEGREE := 1.0 / 15.0
const DISCONTINUITY_HOURS := 0.25
const KEYFRAME_INTERVAL_S := 0.1

@export_group("Time of Day")
## Hours, in the location's nautical time zone.
## Changing it unpins the sun, if the scene had pinned it.
@export_range(0.0, 23.999, 0.001, "suffix:h") var time_of_day: float:
	get:
		return fmod(_get_position(), 24.0)
	set(hours):
		if absf(hours - time_of_day) > 1e-4:
			_set_time_mapping(24.0 * day + fposmod(hours, 24.0), time_lapse)
			_unpin_sun()
## Days since the first of the ephemeris table. It wraps after the last.
@export_range(0, 29, 1, "or_greater") var day: int:
	get:
		return floori(_get_position() / 24.0 + 1e-9)
	set(value):
		_set_time_mapping(24.0 * value + time_of_day, time_lapse)
## Seconds of the date per second: 60 makes a day last 24 minutes. In the editor the date is paused,
## so that saving a scene does not change it.
@export_range(0.0, 3600.0, 1.0, "or_less", "or_greater") var time_lapse: float:
	get:
		return _ephemeris.rate * 3600.0 if _has_clock() else 0.0
	set(rate):
		if not is_equal_approx(rate, time_lapse):
			_set_time_mapping(_get_position(), rate)
			_unpin_sun()
## Degrees north of the equator.
@export_range(-90.0, 90.0, 0.01, "degrees") var latitude: float:
	get:
		return _ephemeris.latitude if _has_clock() else 0.0
	set(degrees):
		if _has_clock():
			_ephemeris.latitude = degrees
			_is_edited = true

@export_group("Light")
## Whether the Sun and Moon children follow the sky.
@export var drives_lights := true:
	set(value):
		drives_lights = value
		_is_edited = true
## Whether the fog's colour follows the horizon. Set its density in the Environment.
@export var drives_fog := true:
	set(value):
		drives_fog = value
		_is_edited = true
## Scales the Sun's and the Moon's energy.
@export_range(0.0, 4.0, 0.01, "or_greater") var light_energy := 1.0:
	set(value):
		light_energy = value
		_is_edited = true
## Seconds between light probe readings while the sky changes. Each stalls on the GPU.
@export_range(0.0, 5.0, 0.01, "suffix:s") var light_interval := 0.5

var _ephemeris: Ephemeris
var _light_probe: LightProbe
var _drawn_position := NAN
var _drawn_latitude := NAN
var _probed_position := 0.0


func _validate_property(property: Dictionary) -> void:
	if property.name in CLOCK_PROPERTIES and not _has_clock():
		property.usage = PROPERTY_USAGE_NONE


func _apply_material(material: ShaderMaterial) -> void:
	var environment: Environment = get(&"environment")
	if environment and environment.sky:
		environment.sky.sky_material = material
	_light_probe = LightProbe.new(_textures.light_probe)
	_drawn_position = NAN


func _update_scene(delta: float, edited: bool, time_changed: bool) -> void:
	var position := _get_position()
	var ephemeris_changed := position != _drawn_position or latitude != _drawn_latitude
	if _ephemeris and (ephemeris_changed or edited):
		_update_ephemeris(position)
	var is_date_discontinuous := absf(position - _drawn_position) > DISCONTINUITY_HOURS
	_drawn_position = position
	_drawn_latitude = latitude
	var has_copied := _textures.run_passes(time_changed, ephemeris_changed)
	var is_discontinuous := has_copied or edited or is_date_discontinuous
	var light_changed: bool = ephemeris_changed or (time_changed and data.get_meta(&"light_depends_on_time"))
	if not (drives_lights or drives_fog):
		return
	if _light_probe.update(delta, is_discontinuous, light_changed, _get_probe_interval(position)):
		_update_lights()


## The light is probed more often during keyframes, and for each degree that the sun moves.
func _get_probe_interval(position: float) -> float:
	if absf(position - _probed_position) > HOURS_PER_DEGREE:
		_probed_position = position
		return 0.0
	var last_keyframe: float = data.get_meta(&"last_keyframe_s")
	return minf(light_interval, KEYFRAME_INTERVAL_S) if time < last_keyframe else light_interval


func _update_ephemeris(position: float) -> void:
	var uniforms := _ephemeris.get_uniforms(position)
	for uniform: String in uniforms:
		_textures.set_uniform(uniform, uniforms[uniform])
	if is_nan(_drawn_position) or not _ephemeris.has_clock:
		return
	if floori(position / 24.0) != floori(_drawn_position / 24.0):
		day_changed.emit(day)
	if floori(position) != floori(_drawn_position):
		hour_changed.emit(floori(time_of_day))


func _update_lights() -> void:
	var environment: Environment = get(&"environment")
	if drives_lights:
		_update_light(get_node_or_null(^"Sun") as DirectionalLight3D, LightProbe.Row.SUN_DIRECTION, LightProbe.Row.SUN)
		_update_light(get_node_or_null(^"Moon") as DirectionalLight3D, LightProbe.Row.MOON_DIRECTION, LightProbe.Row.MOON)
	if drives_fog and environment:
		var fog := _light_probe.get_row(LightProbe.Row.FOG)
		environment.fog_light_color = Color(fog.x, fog.y, fog.z).linear_to_srgb()


func _update_light(light: DirectionalLight3D, direction_row: LightProbe.Row, light_row: LightProbe.Row) -> void:
	if not light:
		return
	var row := _light_probe.get_row(direction_row)
	var direction := Vector3(row.x, row.y, row.z).normalized()
	var up := Vector3.UP if absf(direction.y) < 0.999 else Vector3.FORWARD
	if not direction.is_zero_approx():
		light.global_basis = Basis.looking_at(-direction, up)
	_light_probe.apply_to_light(light, light_row)
	light.light_energy *= light_energy


func _has_clock() -> bool:
	if not _ephemeris and data and data.has_meta(&"ephemeris"):
		var table: Dictionary = data.get_meta(&"ephemeris")
		_ephemeris = Ephemeris.new(table)
	return _ephemeris != null and _ephemeris.has_clock


## The editor stays at [member start_time].
func _get_ephemeris_time() -> float:
	return start_time if Engine.is_editor_hint() else time


func _get_position() -> float:
	_has_clock()
	return _ephemeris.get_position(_get_ephemeris_time()) if _ephemeris else 0.0


func _set_time_mapping(position: float, rate: float) -> void:
	if _has_clock():
		_ephemeris.set_time_mapping(_get_ephemeris_time(), position, rate / 3600.0)
	elif is_node_ready():
		push_error("This sky has no time of day: that needs the real sky, exported without --freeze.")


func _unpin_sun() -> void:
	var flags: Dictionary = data.get_meta(&"flags") if _has_clock() else {}
	for uniform: String in ["scene_sun_elevation", "scene_sun_azimuth"]:
		if flags.has(uniform) and shader_material:
			set_parameter(uniform, null)
